#pragma once

// Every library's rules for giving the same elements another shape. The tensor is the first
// parameter, and the sizes or the axes are the second.

#include "check/rules/call.h"

namespace tensorspec::check {

// Which size of a reshape is worked out from the others.
enum class OpenSize : uint8_t { kMinusOne, kMinusOneEvenBesideZero, kAnyNegative };
// Which of the axes that it is given a squeeze drops. A set may repeat an axis, and an empty set is
// the same as none.
enum class Squeezes : uint8_t { kThoseOfSizeOne, kEachOfAList, kEachOfASet };
// What -1 means among the sizes to stretch to.
enum class MinusOne : uint8_t { kIsRefused, kKeepsTheSize };

Result<Value> reshape_with(const Call& call, OpenSize open_size);
template <OpenSize kOpenSize>
Result<Value> reshape(const Call& call) {
  return reshape_with(call, kOpenSize);
}

Result<Value> broadcast_with(const Call& call, MinusOne minus_one);
template <MinusOne kMinusOne>
Result<Value> broadcast_to(const Call& call) {
  return broadcast_with(call, kMinusOne);
}

Result<Value> squeeze_with(const Call& call, Squeezes squeezes);
template <Squeezes kSqueezes>
Result<Value> squeeze(const Call& call) {
  return squeeze_with(call, kSqueezes);
}

// `view` is a reshape that may not copy. `transpose` is `permute`, or without an order, reverses
// the axes. `unsqueeze` is `expand_dims` for just one axis.
Rule view, permute, transpose, swap_axes, expand_dims, unsqueeze;

}  // namespace tensorspec::check
