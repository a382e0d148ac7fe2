#pragma once

#include "notation/reader.h"
#include "shape/shape.h"

namespace tensorspec {

// One size: `3`, `5L`, `None`, `?`, `-1`, `batch`, `2*n + 1`, `'a b'`, `np.int64(3)`, `rows=3`.
// In a tight product such as `3xHxW`, an `x` ends the size.
bool read_dim(Reader& reader, Dim& dim, bool in_tight_product);

}  // namespace tensorspec
