#include "quant/scales/layout.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace tensorspec::quant {
namespace {

Dim ceil_divide(Dim size, Dim block) {
  return Dim(size.is(0) ? 0 : (size.size() - 1) / block.size() + 1);
}

// An empty axis counts as one block, too.
Dim whole(Dim size) { return size.is(0) ? Dim(1) : size; }

// The smallest block that cuts `size` into `count`, or with `is_round`, a power of two if one does.
std::optional<Dim> block_giving(Dim size, Dim count, bool is_round) {
  if (size.is(0) || count.is(0)) return size == count ? std::optional(Dim(1)) : std::nullopt;
  const Dim least = ceil_divide(size, count);
  const Dim round(static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(least.size()))));
  if (is_round && ceil_divide(size, round) == count) return round;
  return ceil_divide(size, least) == count ? std::optional(least) : std::nullopt;
}

std::string advise(const Dims& shape, const Dims& scales) {
  // Once a last block has to be partial, many sizes fit, and people use powers of two.
  const bool is_partial = !std::ranges::equal(shape, scales, [](Dim size, Dim count) {
    return count.is(0) || size.size() % count.size() == 0;
  });
  Dims block;
  for (size_t axis = 0; scales.size() == shape.size() && axis < shape.size(); ++axis) {
    const auto size = block_giving(shape[axis], scales[axis], is_partial);
    if (!size) return "";
    if (!block.empty() || !size->is(1) || axis + 1 == shape.size()) block.push_back(*size);
  }
  if (!block.empty()) return cat("That scale fits block: ", to_string(block), ".");
  const auto axis = scales.size() == 1 ? std::ranges::find(shape, scales[0]) : shape.end();
  return axis == shape.end() ? "" : cat("That scale fits axis: ", axis - shape.begin(), ".");
}

std::optional<Tiling> broadcast(const Dims& shape, const Dims& scales) {
  if (scales.size() > shape.size()) return std::nullopt;
  Tiling tiling{shape};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const Dim count = padded_dim(scales, shape.size(), axis);
    if (!count.is(1) && count != shape[axis]) return std::nullopt;
    tiling.block.push_back(count.is(1) ? whole(shape[axis]) : Dim(1));
  }
  return tiling;
}

// Broadcasting gives a vector to the last axis, but scales are more often one for each row.
Status require_plain_axis(const Dims& shape, const Dims& scales) {
  if (scales.size() != 1 || scales[0].is(1) || scales[0].is(0) || shape.empty() ||
      shape.back() != scales[0])
    return {};
  const size_t first = std::ranges::find(shape, scales[0]) - shape.begin();
  if (first + 1 == shape.size()) return {};
  return fail(ErrorCode::kInvalidArgument,
              cat("A scale of ", to_string(scales), " fits more than one axis of a tensor of ",
                  to_string(shape), "."),
              cat("Say which, with axis: ", first, " or axis: ", shape.size() - 1, "."));
}

}  // namespace

Dims Tiling::grid() const {
  Dims counts(shape.size());
  std::ranges::transform(shape, block, counts.begin(), ceil_divide);
  return counts;
}

Result<Tiling> tile(const Dims& shape, const Layout& layout) {
  const auto rank = static_cast<int64_t>(shape.size());
  if (layout.axis && layout.block)
    return fail(ErrorCode::kInvalidArgument, "A scaling has an axis or a block, not both.");
  if (layout.axis && (*layout.axis < -rank || *layout.axis >= rank))
    return fail(
        ErrorCode::kInvalidArgument,
        cat("Axis ", *layout.axis, " is out of range for a tensor of ", to_string(shape), "."));
  if (layout.block && layout.block->size() > shape.size())
    return fail(ErrorCode::kShapeMismatch,
                cat("The block ", to_string(*layout.block), " has more axes than a tensor of ",
                    to_string(shape), "."));
  Tiling tiling{shape};
  for (int64_t axis = 0; axis < rank; ++axis) {
    const bool is_named = layout.axis == axis || layout.axis == axis - rank;
    tiling.block.push_back(layout.block ? padded_dim(*layout.block, rank, axis)
                           : is_named   ? Dim(1)
                                        : whole(shape[axis]));
  }
  return tiling;
}

Dims shape_of_scales(const Tiling& tiling, const Layout& layout) {
  if (layout.block) return tiling.grid();
  if (!layout.axis) return {};
  return {tiling.shape[*layout.axis < 0 ? *layout.axis + std::ssize(tiling.shape) : *layout.axis]};
}

Result<Tiling> tile_for(const Dims& shape, const Layout& layout, const Dims& scales) {
  Tiling stated = TRY(tile(shape, layout));
  const Dims wanted = shape_of_scales(stated, layout);
  if (scales == wanted) return stated;
  const bool is_stated = layout.axis || layout.block;
  if (!is_stated) TRY(require_plain_axis(shape, scales));
  // One number suits any layout.
  if (auto tiling = !is_stated || scales.empty() ? broadcast(shape, scales) : std::nullopt)
    return *std::move(tiling);
  const std::string problem =
      is_stated ? cat("With ",
                      layout.block ? cat("block: ", to_string(*layout.block))
                                   : cat("axis: ", *layout.axis),
                      ", a tensor of ", to_string(shape), " needs a scale of ", to_string(wanted),
                      ", not ", to_string(scales), ".")
                : cat("A scale of ", to_string(scales), " does not broadcast to a tensor of ",
                      to_string(shape), ".");
  return fail(ErrorCode::kShapeMismatch, problem, advise(shape, scales));
}

}  // namespace tensorspec::quant
