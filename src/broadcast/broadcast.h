#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "shape/shape.h"

namespace tensorspec {

// These rules are templates, so that the bindings can run them on their arguments where they lie.
// `Size` is anything like a Dim, `Sizes` like Dims, and `Shapes` a list of optional Sizes.

// The size that two aligned sizes broadcast to; empty if they conflict. The answer has to hold
// whatever size a name takes, so a name goes only with itself, 1 or an unknown size.
template <class Size>
constexpr std::optional<Size> broadcast_dim(Size a, Size b) {
  if (a.is(1)) return b;
  if (b.is(1) || a == b) return a;
  // An unknown size can only prove to be 1 or its partner's size.
  if (a.unknown()) return b.exceeds(1) ? b : a;
  if (b.unknown()) return a.exceeds(1) ? a : b;
  return std::nullopt;
}

// Two operands whose sizes cannot go together.
struct Conflict {
  size_t first;
  size_t second;
  // Counted from the right, where the last axis is 1.
  size_t depth;
};

// The size of `dims` at `depth` from the right.
template <class Sizes>
constexpr auto dim_at_depth(const Sizes& dims, size_t depth) {
  return dims[dims.size() - depth];
}

template <class Shapes>
constexpr size_t largest_rank(const Shapes& shapes) {
  size_t rank = 0;
  for (const auto& shape : shapes) {
    if (shape) rank = std::max(rank, shape->size());
  }
  return rank;
}

template <class Shapes>
constexpr bool all_ranked(const Shapes& shapes) {
  return std::ranges::all_of(shapes, [](const auto& shape) { return shape.has_value(); });
}

// Broadcasts one axis over all the operands whose rank is known. Unknown sizes are taken last,
// so that one never hides a conflict between two others.
template <class Size = Dim, class Shapes>
constexpr std::expected<Size, Conflict> broadcast_axis(const Shapes& shapes, size_t depth) {
  Size size(1);
  size_t owner = 0;
  bool any_unknown = false;
  for (size_t operand = 0; operand < shapes.size(); ++operand) {
    const auto& shape = shapes[operand];
    if (!shape || shape->size() < depth) continue;
    const Size dim = dim_at_depth(*shape, depth);
    if (dim.unknown()) {
      any_unknown = true;
    } else if (size.is(1)) {
      size = dim;
      owner = operand;
    } else if (!broadcast_dim(size, dim)) {
      return std::unexpected(Conflict{owner, operand, depth});
    }
  }
  return any_unknown ? broadcast_dim(size, Size()).value_or(size) : size;
}

// Leaves the broadcast shape of the ranked operands in `result`.
std::optional<Conflict> broadcast_into(std::span<const Shape> shapes, Dims& result);

}  // namespace tensorspec
