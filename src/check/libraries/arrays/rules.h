#pragma once

// The rules that PyTorch's and NumPy's tables name, by the file that holds them.

#include "check/rules/call.h"

namespace tensorspec::check::arrays {

// creation.cpp
Rule filled, array, arange, cast, cast_by_name, cast_to_any, copy, contiguous, size, count;
// device_names.cpp
Rule require_gradient;
// elementwise.cpp
Rule unary, unary_inexact, unary_real, unary_test, unary_numeric, binary, binary_numeric, subtract,
    divide, binary_inexact, comparison, where;
// reduction.cpp
Rule sum, mean, spread, extreme, arg_extreme, truth;
// join.cpp
Rule concat, stack;
// product.cpp
Rule matmul, einsum;
// window.cpp
Rule slide;

}  // namespace tensorspec::check::arrays
