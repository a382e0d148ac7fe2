#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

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

// Consecutive copies of a few short inner axes, which are too small to take a row at a time.
struct Cells {
  static constexpr size_t kLargest = 64;

  const std::byte* values;
  size_t count;
  // For each value of a cell, which of the cell's totals it goes into.
  std::span<const uint8_t> targets;
  // How far apart the totals of one cell and the next lie; 0 if all cells share theirs.
  size_t stride;
};

// `stage` is what the values are: float32 or float64 for double totals, or int64, which wraps.
void accumulate(DType stage, const Rows& rows, std::byte* totals);
void accumulate(DType stage, const Cells& cells, std::byte* totals);

}  // namespace tensorspec
