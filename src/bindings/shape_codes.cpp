#include "bindings/shape_codes.h"

namespace tensorspec::bindings {

Shape read_shape(Arguments& arguments) {
  const int rank = arguments.small_integer();
  if (rank == kAbsent) return {};
  Dims dims(rank);
  for (Dim& dim : dims) {
    dim = Dim::from_code(arguments.integer());
    if (dim.named() && arguments.has_texts()) dim = Dim(scratch.texts[kFirstName - dim.code()]);
  }
  return dims;
}

std::vector<Shape> read_shapes(Arguments& arguments) {
  std::vector<Shape> shapes;
  while (!arguments.at_end()) shapes.push_back(read_shape(arguments));
  return shapes;
}

void add_shape(Answer& answer, const Shape& shape) {
  if (!shape) return answer.add(kAbsent);
  answer.add(kCoded - std::ssize(*shape));
  for (const Dim dim : *shape) answer.add(dim.code());
}

void add_dims(Answer& answer, DimSpan dims) {
  answer.add(std::ssize(dims));
  for (const Dim dim : dims) answer.add(dim.code());
}

}  // namespace tensorspec::bindings
