#pragma once

// Broadcasting, for every library: the report of it, its error, and its warnings.

#include "check/rules/site.h"

namespace tensorspec::check {

void report_broadcast(const Site& site, std::span<const Shape> shapes, const Shape& result);

// Broadcasts tensors, reports that, and warns if it looks unmeant. The dtype is the last tensor's.
// `written` are the same operands as the program has them.
Result<Tensor> broadcast_operands(const Site& site, Operands written,
                                  std::span<const TensorOperand> tensors);

// For a loss, which compares its two operands one to one.
void warn_if_both_stretch(const Site& site, Operands written,
                          std::span<const TensorOperand, 2> tensors, const Shape& result);

}  // namespace tensorspec::check
