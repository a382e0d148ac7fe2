#pragma once

// The rules that the table in functions.cpp names, by the file that holds them.

#include "check/libraries/tensorflow/convert.h"
#include "check/rules/call.h"
#include "check/rules/history.h"

namespace tensorspec::check::tensorflow {

// creation.cpp
Rule constant, variable, filled, fill, filled_like, range, eye, random, shape;
// unary.cpp
Rule unary, unary_test, identity, absolute, negative, cast, bitcast;
// elementwise.cpp
Rule arithmetic, divide, comparison, where, clip;
// reduction.cpp
Rule reduce, spread, count_nonzero, arg_extreme, softmax, cumsum;
// product.cpp and einsum.cpp
Rule matmul, einsum;
// rearrange.cpp
Rule transpose, tile, pad;
// join.cpp
Rule concat, stack, unstack, split;
// gather.cpp
Rule gather, one_hot;
// window.cpp
Rule convolve, pool;
// tracing.cpp
Rule flatten, map_structure, is_tensor, tensor_shape, gradient_of, traced;
// loss.cpp
Rule bias_add, cross_entropy, sparse_cross_entropy;

}  // namespace tensorspec::check::tensorflow
