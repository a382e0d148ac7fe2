#pragma once

#include <array>
#include <span>

#include "check/libraries/tensorflow/convert.h"
#include "check/rules/broadcasting.h"
#include "check/rules/call.h"

namespace tensorspec::check {

// Two operands as tensors of one dtype, which the function takes. A literal follows the tensor.
Result<std::array<TensorOperand, 2>> matching_pair(const Call& call, const Operand& first,
                                                   const Operand& second);

}  // namespace tensorspec::check
