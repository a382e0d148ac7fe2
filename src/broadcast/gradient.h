#pragma once

#include <array>
#include <vector>

#include "shape/shape.h"

namespace tensorspec {

using Axes = std::vector<int>;

// TensorFlow's BroadcastGradientArgs: the output axes to sum for each operand's gradient.
Result<std::array<Axes, 2>> gradient_axes(const Shape& x, const Shape& y);

}  // namespace tensorspec
