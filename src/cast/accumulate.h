#pragma once

#include <cstddef>

#include "dtype/dtype.h"

namespace tensorspec {

// Consecutive rows of input, to add into 64-bit totals.
struct Rows {
  const std::byte* values;
  size_t count;
  size_t length;
  // Each row goes into a total of its own; otherwise each column does.
  bool sum_along;
};

// `stage` is what the values are: float32 or float64 for double totals, or int64, which wraps.
void accumulate(DType stage, const Rows& rows, std::byte* totals);

}  // namespace tensorspec
