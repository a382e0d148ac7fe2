#pragma once

// What a model saves. A layer's own weights are its parameters, and then those of its attributes
// that are named in `_buffer_names` but not in `_unsaved_names`.

#include "check/rules/site.h"

namespace tensorspec::check {

class Call;

// Without those of its parts. Empty if they are not all known.
std::optional<std::vector<Weight>> own_weights_of(Heap& heap, const Object& layer);

// Sets an attribute of a layer as its library would, which keeps parts apart from other values.
Status store_in_layer(const Site& site, Object& layer, std::string_view name, const Value& value);

// For the module `_layers`, which our own Python imports.
Result<Value> list_state(const Call& call);
Result<Value> when_stored(const Call& call);

}  // namespace tensorspec::check
