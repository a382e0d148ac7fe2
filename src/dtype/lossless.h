#pragma once

#include "dtype/dtype.h"

namespace tensorspec {

// Whether every value of `from` is a value of `to`, infinities, NaN and -0 included.
// Both types must be castable.
bool is_lossless_cast(DType from, DType to);

}  // namespace tensorspec
