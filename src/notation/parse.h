#pragma once

// Whole texts as shapes and specs. Names in the results borrow from the reader.

#include <optional>

#include "notation/dialects.h"
#include "notation/reader.h"
#include "shape/shape.h"

namespace tensorspec {

// Given a whole spec, it reads the spec's shape.
Result<Shape> parse_shape(Reader& reader);

Result<TensorSpec> parse_spec(Reader& reader, std::optional<Dialect> dialect);

}  // namespace tensorspec
