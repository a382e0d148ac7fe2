#pragma once

#include <optional>

#include "notation/dialects.h"
#include "notation/reader.h"
#include "shape/shape.h"

namespace tensorspec {

// What a printed tensor, spec or type says about itself.
struct Description {
  std::optional<Shape> shape;
  // As written; empty if there is none.
  std::string_view dtype;
  // Whose spelling the surroundings suggest that it is.
  std::optional<Dialect> dialect;
};

// Reads all that is left as the description of one tensor. The frameworks' many formats come down
// to nested brackets that hold `key=value` fields, with three ways of writing both facts at once:
//
//   f32[2,3]      tensor<2x3xf32>      Float32[Array, "2 3"]
//
// Anything may stand inside brackets. Outside them only a title and fields may, so that prose,
// or a second tensor, is refused and not half read.
bool read_description(Reader& reader, Description& description);

}  // namespace tensorspec
