#pragma once

#include <set>

#include "check/rules/layers/memo.h"
#include "check/rules/layers/parts.h"
#include "check/rules/site.h"

namespace tensorspec::check {

// The layers that are running, and those that have run.
class LayerLog {
 public:
  // Calls the layer, and puts that in the report.
  Result<Value> run(const Site& site, Object& layer, Operands given);

  // Whether it has had a tensor of known rank.
  [[nodiscard]] bool has_been_fed(const Object& layer) const { return fed_.contains(&layer); }
  // That of the innermost layer's tensors; or null.
  [[nodiscard]] const Library* running_library() const;
  // "The Linear `self.net.2`", for a layer that a container called within the user's `operation`.
  [[nodiscard]] std::string subject(const python::Node* operation) const;
  // The call that made such a layer; or else the operation itself.
  [[nodiscard]] const python::Node* place_within(const python::Node* operation) const;

  size_t count_made = 0;

 private:
  struct Running {
    const Object* layer;
    std::string name;
    // The user's call, and this layer's path from what that called.
    const python::Node* operation;
    std::string path;
    // Its library called it, and knows it by a name of its own.
    bool goes_by_own_name;
  };

  [[nodiscard]] Running enter(const Site& site, const Object& layer) const;

  std::vector<Running> running_;
  std::set<const Object*> fed_;
  Memo memo_;
};

inline constexpr size_t kMostLayerCalls = 10'000;

// The tensors in a value, as a row shows them.
std::vector<TensorSpec> specs_within(Heap& heap, const Value& value);
// Whether the first that may be a tensor is one of known rank, or a list that holds one.
bool has_ranked_tensor(Operands operands);
// The library whose tensors a class of layers takes; or null.
const Library* library_of_layer(const Object& type);
// Its `name`, or else its class's.
std::string_view own_name_of(const Object& layer);
// Fills in the call's totals and weights, from its layer as that now is.
void weigh(Heap& heap, SizeTable& sizes, LayerCall& call);

// summary.cpp. Once the program has ended, a model that has a summary is listed once, with those
// rows in place of all the calls that built and ran it.
void put_summaries_in_place(Heap& heap, Report& report);

// For the module `_layers`, which our own Python imports.
Result<Value> call_layer(const Call& call);
Result<Value> summarize(const Call& call);

}  // namespace tensorspec::check
