#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ops/sizes/size.h"
#include "shape/shape.h"

namespace tensorspec::check {

// Where a tensor's axes came from, which tells a deliberate broadcast from an accident.
struct History {
  // The last axis is a 1 that the author inserted, as in `a[:, None]`.
  bool ends_in_new_axis = false;
  // It comes from a reduction without keepdims, of a tensor of this shape, over `dropped_axis` at
  // the innermost.
  std::shared_ptr<const Dims> reduced_from;
  size_t dropped_axis = 0;
  // It comes from tf.transpose, so a square one's axes are no longer where they were.
  bool is_transposed = false;
  // It is bool only because a number was multiplied by a bool.
  bool is_bool_by_accident = false;
};

struct Tensor {
  DType dtype;
  Shape shape;
  // The elements of a small integer tensor, such as `tf.shape(x)`. For a quotient of two such
  // tensors, which is a float, their whole parts.
  std::optional<std::vector<Size>> contents = std::nullopt;
  History history = {};
  bool is_variable = false;

  // Empty if the rank is unknown.
  [[nodiscard]] DimSpan dims() const { return shape ? DimSpan(*shape) : DimSpan(); }
  [[nodiscard]] size_t rank() const { return dims().size(); }
};

}  // namespace tensorspec::check
