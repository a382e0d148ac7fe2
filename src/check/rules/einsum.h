#pragma once

// What every library's `einsum` has in common.

#include "check/rules/call.h"
#include "ops/einsum.h"

namespace tensorspec::check {

// The argument `equation`, which must name that many inputs.
Result<ops::Equation> read_equation(const Call& call, size_t inputs);

Result<Shape> contract(const Call& call, const ops::Equation& equation,
                       std::span<const TensorOperand> inputs, ops::Ones ones);

}  // namespace tensorspec::check
