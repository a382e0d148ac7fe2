#pragma once

// How operations change a tensor's History, and what that says of a broadcast.

#include "check/rules/site.h"

namespace tensorspec::check {

History after_reduction(const Tensor& x, size_t innermost_axis, size_t rank);
History after_new_axis(const Tensor& x, bool is_last);
History after_reshape(const Value& x, DimSpan dims);
History after_broadcast(std::span<const TensorOperand> tensors, const Shape& result);

// Whether `a * b` or `a ** b` squares `a`.
bool is_squaring(std::string_view symbol, const Value& a, const Value& b);

// [n, 1] against [n], or [batch, n, 1] against [n], where nobody asked for the 1.
bool is_accidental_outer(const Tensor& column, const Tensor& vector, const Value& written_vector);

// A reduction meets a tensor shaped like its source, with axes that have slid to the right. That
// is an error unless sizes happen to be equal, as in a square matrix.
bool is_misaligned(const Tensor& reduced, const Tensor& whole);

}  // namespace tensorspec::check
