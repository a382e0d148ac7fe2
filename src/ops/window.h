#pragma once

// Convolution and pooling: a window that slides over some axes.

#include <span>

#include "ops/mismatch.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::ops {

// Along one axis.
struct Window {
  Size size;
  Size stride = 1;
  Size dilation = 1;
  // On both sides together. Empty for as much as keeps the size, at a stride of 1.
  std::optional<Size> padding = Size(0);

  [[nodiscard]] Size reach() const { return (size - 1) * dilation + 1; }
};

// `dims`, with the positions that each window has along the axes from `first_axis` on.
Ruled<Dims> slide(SizeTable& sizes, Dims dims, size_t first_axis, std::span<const Window> windows);

// Filters that take fewer channels than the input has work in groups, each with as many outputs.
Ruled<void> group_channels(const SizeTable& sizes, Dim channels, Dim taken, Dim outputs);

}  // namespace tensorspec::ops
