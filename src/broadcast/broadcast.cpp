#include "broadcast/broadcast.h"

namespace tensorspec {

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

}  // namespace tensorspec
