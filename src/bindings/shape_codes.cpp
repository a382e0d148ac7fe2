#include "bindings/shape_codes.h"

namespace tensorspec::bindings {

Shape read_shape(Arguments& arguments) {
  const auto codes = read_size_codes(arguments);
  if (!codes) return {};
  Dims dims(codes->size());
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    const Dim dim = (*codes)[axis];
    dims[axis] = dim.named() && arguments.has_texts() ? Dim(scratch.texts[-2 - dim.code()]) : dim;
  }
  return dims;
}

std::vector<Shape> read_shapes(Arguments& arguments) {
  std::vector<Shape> shapes;
  while (!arguments.at_end()) shapes.push_back(read_shape(arguments));
  return shapes;
}

void add_shape(Answer& answer, const Shape& shape) {
  shape ? add_dims(answer, *shape) : answer.add(kAbsent);
}

void add_dims(Answer& answer, DimSpan dims) {
  answer.add(std::ssize(dims));
  for (const Dim dim : dims) answer.add(dim.code());
}

}  // namespace tensorspec::bindings
