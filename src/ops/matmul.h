#pragma once

#include "ops/mismatch.h"

namespace tensorspec::ops {

enum class Vectors : uint8_t {
  kRefused,
  // A vector stands for a row on the left and a column on the right, and that axis is then dropped.
  kPromoted,
};

// [..., n, k] times [..., k, m] is [..., n, m]. The leading axes broadcast.
Ruled<Shape> matmul(const Shape& a, const Shape& b, Vectors vectors);

// With its last two axes swapped, if it has two.
Shape transposed(Shape shape);

}  // namespace tensorspec::ops
