#include "broadcast/broadcast.h"

#include <algorithm>

namespace tensorspec {

std::expected<Dim, Conflict> broadcast_axis(std::span<const Shape> shapes, size_t depth) {
  Dim size(1);
  size_t owner = 0;
  bool any_unknown = false;
  for (size_t operand = 0; operand < shapes.size(); ++operand) {
    const Shape& shape = shapes[operand];
    if (!shape || shape->size() < depth) continue;
    const Dim dim = dim_at_depth(*shape, depth);
    if (dim.unknown()) {
      any_unknown = true;
    } else if (size.is(1)) {
      size = dim;
      owner = operand;
    } else if (!broadcast_dim(size, dim)) {
      return std::unexpected(Conflict{owner, operand, depth});
    }
  }
  return any_unknown ? broadcast_dim(size, Dim()).value_or(size) : size;
}

std::optional<Conflict> broadcast_into(std::span<const Shape> shapes, Dims& result) {
  const size_t rank = largest_rank(shapes);
  result.resize(rank);
  for (size_t depth = 1; depth <= rank; ++depth) {
    const auto size = broadcast_axis(shapes, depth);
    if (!size) return size.error();
    result[rank - depth] = *size;
  }
  return std::nullopt;
}

size_t largest_rank(std::span<const Shape> shapes) {
  size_t rank = 0;
  for (const Shape& shape : shapes) {
    if (shape) rank = std::max(rank, shape->size());
  }
  return rank;
}

bool all_ranked(std::span<const Shape> shapes) {
  return std::ranges::all_of(shapes, [](const Shape& shape) { return shape.has_value(); });
}

}  // namespace tensorspec
