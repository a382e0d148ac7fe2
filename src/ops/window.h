#pragma once

// Convolution and pooling: a window that slides over some axes.

#include <span>

#include "ops/mismatch.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::ops {

// Along one axis. It is a template so that a caller with plain numbers can do without formulas.
template <class Number>
struct WindowOf {
  Number size;
  Number stride = 1;
  Number dilation = 1;
  // On both sides together. Empty for as much as keeps the size, at a stride of 1.
  std::optional<Number> padding = Number(0);

  [[nodiscard]] Number reach() const { return (size - 1) * dilation + 1; }
  // How many positions it has at a stride of 1.
  [[nodiscard]] Number positions(const Number& length) const {
    return padding ? length + *padding - reach() + 1 : length;
  }
};

using Window = WindowOf<Size>;

// `dims`, with the positions that each window has along the axes from `first_axis` on.
Ruled<Dims> slide(SizeTable& sizes, Dims dims, size_t first_axis, std::span<const Window> windows);

// Filters that take fewer channels than the input has work in groups, each with as many outputs.
Ruled<void> group_channels(const SizeTable& sizes, Dim channels, Dim taken, Dim outputs);

}  // namespace tensorspec::ops
