#pragma once

#include <span>

#include "ops/mismatch.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::ops {

// The sizes along `axis` add up, and all others must agree. The first ranked shape has that axis.
Ruled<Shape> concat(SizeTable& sizes, std::span<const Shape> shapes, size_t axis);

// Equal shapes, along a new axis.
Ruled<Shape> stack(std::span<const Shape> shapes, size_t axis);

}  // namespace tensorspec::ops
