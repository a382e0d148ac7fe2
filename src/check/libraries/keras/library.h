#pragma once

#include "check/rules/registry.h"

namespace tensorspec::check::keras {

// Its tensors are symbolic ones and weights. Data is in TensorFlow's tensors.
extern const Library kKeras;

// tensors.cpp
Rule operate, promoted, converted, as_weight, as_data, is_symbolic;

// Keras 2 lets a TensorFlow function take a model's data, and records the call as it does a
// layer's.
bool makes_layer_of_function(const Site& site, Operands arguments);
Result<Value> call_as_layer(const Site& site, const Operand& function, Operands arguments);

// graph.cpp. A step is one call that gave tensors: a tuple of what was called, the arguments and
// the keywords. Each of those tensors remembers it.
Result<Value> record_step(Heap& heap, const Value& outputs, std::array<Value, 3> step,
                          bool is_symbolic);
Rule record, step_of, steps_between, replay;

}  // namespace tensorspec::check::keras
