#pragma once

#include <array>
#include <vector>

#include "broadcast/broadcast.h"

namespace tensorspec {

using Axes = std::vector<int>;

// Fills `axes` with the output axes to sum for each operand's gradient. Gives the first axis at
// which the sizes conflict, or an unknown one leaves that open.
template <class Sizes>
std::optional<size_t> find_gradient_axes(const Sizes& x, const Sizes& y,
                                         std::array<Axes, 2>& axes) {
  const size_t rank = std::max(x.size(), y.size());
  bool identical = x.size() == y.size();
  for (Axes& each : axes) each.clear();
  for (size_t axis = 0; axis < rank; ++axis) {
    const Dim a = padded_dim(x, rank, axis);
    const Dim b = padded_dim(y, rank, axis);
    if (!a.is(1) && !b.is(1) && (a.unknown() || a != b)) return axis;
    if (a.is(1)) axes[0].push_back(static_cast<int>(axis));
    if (b.is(1)) axes[1].push_back(static_cast<int>(axis));
    identical = identical && a == b;
  }
  // As in TensorFlow, identical shapes sum nothing; others sum even where both sizes are 1.
  for (Axes& each : axes) {
    if (identical) each.clear();
  }
  return std::nullopt;
}

// TensorFlow's BroadcastGradientArgs: the same, with the failures put into words.
Result<std::array<Axes, 2>> gradient_axes(const Shape& x, const Shape& y);

}  // namespace tensorspec
