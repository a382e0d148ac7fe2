#pragma once

// tf.convert_to_tensor.

#include <optional>

#include "check/values/value.h"

namespace tensorspec::check {

extern const Library kTensorFlow;

Tensor tensor_of(DType dtype, Shape shape, std::optional<std::vector<Size>> contents = std::nullopt,
                 History history = {});

// A tensor as it is, or Python's numbers and lists as one. Given a dtype, they must fit it: an int
// fits a float, but not the other way round.
Result<Tensor> to_tensor(const Operand& operand, std::optional<DType> dtype = std::nullopt);

// The dtype of the first tensor in a value, which its literals then take.
std::optional<DType> dtype_within(const Value& value);

}  // namespace tensorspec::check
