#include "bindings/shape_arguments.h"

#include "base/text.h"
#include "notation/read_dim.h"

namespace tensorspec::bindings {

Result<Shape> read_shape(Arguments& arguments) {
  const int rank = arguments.integer();
  if (rank < 0) return Shape();
  Dims dims(rank);
  for (Dim& dim : dims) {
    const auto code = static_cast<int64_t>(arguments.number());
    if (code >= 0) dim = Dim(code);
    if (code >= -1) continue;
    dim = Dim(scratch.texts[-2 - code]);
    if (is_valid_name(dim.name())) continue;
    return fail(ErrorCode::kInvalidShape, cat(quoted(dim.name()), " cannot be the name of a size."),
                "Write a size as a number, and an unknown size as null.");
  }
  return dims;
}

Result<std::vector<Shape>> read_shapes(size_t count) {
  Arguments arguments;
  std::vector<Shape> shapes(count);
  for (Shape& shape : shapes) shape = TRY(read_shape(arguments));
  return shapes;
}

}  // namespace tensorspec::bindings
