#pragma once

#include "ops/mismatch.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::ops {

// The number of elements must stay. An unknown size in `to` is worked out, if it is the only one.
Ruled<Dims> reshape(SizeTable& sizes, const Shape& from, Dims to);

}  // namespace tensorspec::ops
