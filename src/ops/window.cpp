#include "ops/window.h"

namespace tensorspec::ops {

Ruled<Dims> slide(SizeTable& sizes, Dims dims, size_t first_axis, std::span<const Window> windows) {
  size_t axis = first_axis;
  for (const Window& window : windows) {
    const Size length = sizes.to_size(dims[axis]);
    const Size positions = window.positions(length);
    if (window.padding && sizes.is_negative(positions - 1)) {
      return refuse(Mismatch::Kind::kWindow, sizes.to_dim(length + *window.padding),
                    sizes.to_dim(window.reach()), {0, axis}, {1, axis - first_axis});
    }
    dims[axis++] = sizes.to_dim(sizes.ceil_divide(positions, window.stride));
  }
  return dims;
}

Ruled<void> group_channels(const SizeTable& sizes, Dim channels, Dim taken, Dim outputs) {
  if (channels.unknown() || taken.unknown()) return {};
  const auto groups = sizes.to_size(channels).divided_exactly(sizes.to_size(taken));
  if (groups &&
      (outputs.unknown() || groups->unknown() || sizes.to_size(outputs).divided_exactly(*groups)))
    return {};
  return refuse(Mismatch::Kind::kNotMultiple, channels, taken);
}

}  // namespace tensorspec::ops
