#pragma once

#include <vector>

#include "bindings/scratch.h"
#include "shape/shape.h"

namespace tensorspec::bindings {

// A shape is its rank, or -1 if that is unknown, then its sizes. A size of -1 is unknown, and
// -2, -3, … are the names in the list of texts.
Result<Shape> read_shape(Arguments& arguments);
Result<std::vector<Shape>> read_shapes(size_t count);

}  // namespace tensorspec::bindings
