#include "notation/format.h"

#include "base/text.h"
#include "notation/read_shape.h"

namespace tensorspec {

std::string format_shape(const Shape& shape) {
  std::string plain = to_string(shape);
  Reader reader(plain);
  Shape again;
  if (!shape || (read_enclosed_shape(reader, again) && reader.at_end() && again == shape)) {
    return plain;
  }
  const auto quote = [](Dim dim) {
    return dim.named() ? unfoldable_literal(dim.name()) : to_string(dim);
  };
  return cat("[", join(*shape, ", ", quote), "]");
}

std::string format_spec(const TensorSpec& spec) {
  return cat(name_of(spec.dtype), spec.shape ? format_shape(spec.shape) : "[...]");
}

}  // namespace tensorspec
