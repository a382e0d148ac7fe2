#pragma once

#include <optional>
#include <span>

#include "shape/shape.h"

namespace tensorspec {

// The size that two aligned sizes broadcast to; empty if they conflict. The answer has to hold
// whatever size a name takes, so a name goes only with itself, 1 or an unknown size.
constexpr std::optional<Dim> broadcast_dim(Dim a, Dim b) {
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

// Broadcasts one axis over all the operands whose rank is known. Unknown sizes are taken last,
// so that one never hides a conflict between two others.
std::expected<Dim, Conflict> broadcast_axis(std::span<const Shape> shapes, size_t depth);

// Leaves the broadcast shape of the ranked operands in `result`.
std::optional<Conflict> broadcast_into(std::span<const Shape> shapes, Dims& result);

size_t largest_rank(std::span<const Shape> shapes);
bool all_ranked(std::span<const Shape> shapes);

// The size of `dims` at `depth` from the right.
inline Dim dim_at_depth(DimSpan dims, size_t depth) { return dims[dims.size() - depth]; }

}  // namespace tensorspec
