#pragma once

// What one run of a script finds. The names of sizes in it point into `sizes`.

#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "broadcast/gradient.h"
#include "check/report/repeats.h"
#include "check/report/sightings.h"
#include "ops/sizes/size_table.h"
#include "python/file.h"

namespace tensorspec::check {

struct TypedValue {
  Span span;
  // Empty if only the shape is known.
  std::optional<DType> dtype;
  Shape shape;
  bool is_guessed = false;
};

struct Broadcast {
  Span span;
  std::vector<Shape> operands;
  Shape shape;
  // Empty when unknown sizes leave them open.
  std::optional<std::vector<Axes>> gradient_axes;
};

struct Weight {
  std::string name;
  TensorSpec spec;
};

struct LayerCall {
  std::string name;
  std::string kind;
  size_t depth;
  Span span;
  std::vector<TensorSpec> inputs;
  std::vector<TensorSpec> outputs;
  Totals totals = {};
  std::optional<std::vector<Weight>> weights = std::nullopt;
  // Only while the program runs: the layer, and the rows of its summary if it has one.
  const Object* layer = nullptr;
  std::optional<std::vector<const Object*>> rows = std::nullopt;
};

// How weights that were given beside a script compare with the model that suits them best.
struct WeightsFit {
  // Where the model is made, and its class.
  Span span;
  std::string model;
  // "differs", "unknown" or "fits", which the key that the weights lie under may follow.
  std::string verdict;
};

// What a named size has to be for the program to work.
struct Assumption {
  NameAndNumber size;
  // If this is set, the name is from that function's annotations, and equals the number (-1 is
  // unknown). Otherwise the name is a multiple of the number.
  const python::Node* function;
  Loss note;
};

// What a run has learnt that makes it worth running again.
struct Premises {
  std::vector<Assumption> sizes;
  // The flags whose defaults stop the program, each with the note that says so.
  std::map<std::string, Loss, std::less<>> required_flags;
  // It has found a clash of shapes, so it is worth following where each size comes from.
  bool traces_sizes = false;

  [[nodiscard]] size_t count() const { return sizes.size() + required_flags.size(); }
};

// How a statement fared, over all the times that it ran.
struct Outcome {
  // At least once it worked on tensors, and all of them had types.
  bool is_typed = false;
  // What first kept a tensor in it from having a type.
  const Loss* loss = nullptr;

  void add(const Outcome& other) {
    is_typed = is_typed || other.is_typed;
    if (loss == nullptr) loss = other.loss;
  }
};

// What running some code has shown.
struct Record : Repeats {
  std::vector<TypedValue> values;
  // Tensors that a line gives without binding a name.
  std::vector<TypedValue> expressions;
  std::vector<Broadcast> broadcasts;
  std::vector<Diagnostic> diagnostics;
  // The same faults, as other calls lead to them.
  std::vector<Diagnostic> repeats;
  std::vector<LayerCall> layers;
  Sightings sightings;
  std::unordered_map<const python::Node*, Outcome> outcomes;
  // The losses that users are told of.
  std::unordered_set<const Loss*> notes;
  // The functions that have had a tensor of known rank, and the calls that made such layers.
  std::set<const python::Node*> fed;
  // The project's files that surely ran from end to end, in the order in which they ended.
  std::vector<const python::File*> finished_files;
  // Why it ended early, if it did.
  const Loss* stop = nullptr;

  [[nodiscard]] bool has_note(const Loss& loss) const {
    return loss.kind < Loss::kFault && notes.contains(&loss);
  }
};

struct Report : Record {
  SizeTable sizes;
  std::deque<Loss> losses;
  // The project's files that ran.
  std::vector<const python::File*> files;
  // Those that the run began with, and then those that it found.
  Premises premises;
  // As `fed`, for what has been tried on guesses.
  std::set<const python::Node*> tried;
  // The models and builders that are still to be tried.
  std::vector<const python::Node*> idle;
  std::optional<WeightsFit> fit;

  // A loop or a function passes one place many times, so each of these drops a repeat.
  void add(std::vector<TypedValue>& list, Span span, const Tensor& tensor);
  void add(Diagnostic diagnostic);
  // Every loss of precision passes through here.
  Loss* lose(Loss loss);

  // Puts the sizes as users get them, with what has been learnt of the variables by now.
  void show_sizes();
  // Adds the record of a trial on guesses.
  void accept(Record trial);

 private:
  std::unordered_map<Span, std::vector<Loss*>, Span::Hash> losses_by_place_;
};

}  // namespace tensorspec::check
