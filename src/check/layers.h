#pragma once

// Models, in any library: a layer is an instance whose class has `_is_layer`, and its parts are
// the layers among its attributes.

#include <set>

#include "check/call.h"

namespace tensorspec::check {

// Null unless the value is a layer.
Object* layer_of(const Value& value);

// Its parts, and theirs.
std::vector<const Object*> layers_within(Heap& heap, const Object& layer);

// The layers that are running, and those that have run.
class LayerLog {
 public:
  // Calls the layer's `method`, and puts that in the report.
  Result<Value> run(const Site& site, Object& layer, std::string_view method, Operands arguments);

  [[nodiscard]] bool has_run(const Object& layer) const { return have_run_.contains(&layer); }
  // "The Linear `self.net.2`", for a layer that a container called within the user's `operation`.
  [[nodiscard]] std::string subject(const python::Node* operation) const;

 private:
  struct Running {
    const Object* layer;
    std::string name;
    // The user's call, and this layer's path from what that called.
    const python::Node* operation;
    std::string path;
  };

  [[nodiscard]] Running enter(const Site& site, const Object& layer) const;

  std::vector<Running> running_;
  std::set<const Object*> have_run_;
};

// For the module `_layers`, which our own Python imports.
Rule call_layer, list_members, list_parts, blame;

}  // namespace tensorspec::check
