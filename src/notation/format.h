#pragma once

// Text that the parsers read back as the same value.

#include <string>

#include "shape/shape.h"

namespace tensorspec {

// "[batch, ?, 3]" or "<unknown>". If a name would not read back bare, the names are quoted.
std::string format_shape(const Shape& shape);

// "float32[batch, ?, 3]", or "float32[...]" for an unknown rank.
std::string format_spec(const TensorSpec& spec);

}  // namespace tensorspec
