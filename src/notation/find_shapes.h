#pragma once

#include <vector>

#include "notation/reader.h"
#include "shape/shape.h"

namespace tensorspec {

// The shapes that an error message mentions, in order.
std::vector<Dims> find_shapes(Reader& reader);

}  // namespace tensorspec
