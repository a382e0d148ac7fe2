#include "ops/concat.h"

#include "ops/align.h"

namespace tensorspec::ops {

Ruled<Shape> concat(SizeTable& sizes, std::span<const Shape> shapes, size_t axis) {
  Shape result = TRY(same_shape(shapes, axis));
  if (!result) return result;
  Size total = 0;
  for (const Shape& shape : shapes) total = total + sizes.to_size(shape ? (*shape)[axis] : Dim());
  (*result)[axis] = sizes.to_dim(total);
  return result;
}

Ruled<Shape> stack(std::span<const Shape> shapes, size_t axis) {
  const Shape each = TRY(same_shape(shapes));
  return each ? Shape(with_axis(*each, axis, amount(shapes.size()))) : each;
}

}  // namespace tensorspec::ops
