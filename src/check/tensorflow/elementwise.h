#pragma once

#include <array>
#include <span>

#include "check/call.h"

namespace tensorspec::check {

// Two operands as tensors of one dtype, which the function takes. A literal follows the tensor.
Result<std::array<TensorOperand, 2>> matching_pair(const Call& call, const Operand& first,
                                                   const Operand& second);

void report_broadcast(const Site& site, std::vector<Shape> shapes, const Shape& result);

// Broadcasts tensors, reports that, and warns if it looks unmeant. The dtype is the last tensor's.
// `written` are the same operands as the program has them.
Result<Tensor> broadcast_operands(const Site& site, std::span<const Operand> written,
                                  std::span<const TensorOperand> tensors);

}  // namespace tensorspec::check
