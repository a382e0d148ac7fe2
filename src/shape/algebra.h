#pragma once

// tf.TensorShape's operations. Here a name is a variable, with one size throughout both shapes.

#include "shape/shape.h"

namespace tensorspec {

// All that both shapes say: [n, n, ?] and [2, ?, 3] give [2, 2, 3].
Result<Shape> merge_shapes(const Shape& x, const Shape& y);

// Whether every shape that fits `x` fits `y`.
bool is_shape_subtype(const Shape& x, const Shape& y);

// What both shapes agree on.
Shape common_supertype(const Shape& x, const Shape& y);

Result<Shape> concat_shapes(const Shape& x, const Shape& y);

// Unknown unless every size is known.
Result<Dim> num_elements(const Shape& shape);

}  // namespace tensorspec
