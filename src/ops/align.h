#pragma once

// Sizes that must agree, axis by axis.

#include <span>

#include "ops/mismatch.h"

namespace tensorspec::ops {

// Two sizes that must be equal, as one; empty if they may differ. Unlike merge_shapes, this binds
// no names, because a program must hold whatever size a name has.
constexpr std::optional<Dim> unify(Dim a, Dim b) {
  if (a.unknown()) return b;
  return b.unknown() || a == b ? std::optional(a) : std::nullopt;
}

// The shape that all the operands must have. If they may differ along `free_axis`, it is unknown.
Ruled<Shape> same_shape(std::span<const Shape> shapes, std::optional<size_t> free_axis = {});

Ruled<Shape> broadcast(std::span<const Shape> shapes);

// One way only: `to` does not stretch. The result is `to`, with what `from` reveals of it.
Ruled<Shape> broadcast_to(const Shape& from, const Shape& to);

Dims without_axis(DimSpan dims, size_t axis);
Dims with_axis(DimSpan dims, size_t axis, Dim size);

}  // namespace tensorspec::ops
