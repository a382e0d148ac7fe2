#include "ops/align.h"

#include "broadcast/broadcast.h"

namespace tensorspec::ops {

using enum Mismatch::Kind;

namespace {

// Against `n`, a size that is at most `n` broadcasts to `n`, if it broadcasts at all.
Dim bounded_axis(std::span<const Shape> shapes, size_t depth) {
  Dim size(1);
  for (const Shape& shape : shapes) {
    const Dim own = shape && shape->size() >= depth ? dim_at_depth(*shape, depth) : Dim(1);
    if (own.is(1)) continue;
    if (!size.is(1) && own.name() != size.name()) return {};
    if (!size.named()) size = own;
  }
  return size;
}

}  // namespace

Ruled<Shape> same_shape(std::span<const Shape> shapes, std::optional<size_t> free_axis) {
  Shape agreed;
  std::vector<size_t> owners;
  size_t first = 0;
  for (size_t operand = 0; operand < shapes.size(); ++operand) {
    if (!shapes[operand]) continue;
    const Dims& dims = *shapes[operand];
    if (!agreed) {
      agreed.emplace(dims.size());
      owners = std::vector<size_t>(dims.size());
      first = operand;
    }
    if (dims.size() != agreed->size())
      return refuse(kRanks, amount(agreed->size()), amount(dims.size()), {first}, {operand});
    for (size_t axis = 0; axis < dims.size(); ++axis) {
      Dim& size = (*agreed)[axis];
      if (axis == free_axis) continue;
      if (!unify(size, dims[axis]))
        return refuse(kSizes, size, dims[axis], {owners[axis], axis}, {operand, axis});
      if (!size.unknown()) continue;
      size = dims[axis];
      owners[axis] = operand;
    }
  }
  return agreed;
}

Ruled<Shape> broadcast(std::span<const Shape> shapes) {
  Dims dims;
  const auto conflict = broadcast_into(shapes, dims);
  if (!conflict && !all_ranked(shapes)) return Shape();
  if (!conflict) {
    for (size_t depth = 1; depth <= dims.size(); ++depth) {
      if (Dim& dim = dims[dims.size() - depth]; dim.unknown()) dim = bounded_axis(shapes, depth);
    }
    return dims;
  }
  const Dims a = shapes[conflict->first].value_or(Dims());
  const Dims b = shapes[conflict->second].value_or(Dims());
  const size_t depth = conflict->depth;
  return refuse(kBroadcast, dim_at_depth(a, depth), dim_at_depth(b, depth),
                {conflict->first, a.size() - depth}, {conflict->second, b.size() - depth});
}

Ruled<Shape> broadcast_to(const Shape& from, const Shape& to) {
  if (!from || !to) return to;
  Dims dims = *to;
  for (size_t depth = 1; depth <= std::min(from->size(), dims.size()); ++depth) {
    const Dim own = dim_at_depth(*from, depth);
    Dim& wanted = dims[dims.size() - depth];
    if (!own.is(1) && !unify(own, wanted))
      return refuse(kSizes, own, wanted, {0, from->size() - depth}, {1, dims.size() - depth});
    if (wanted.unknown() && own.exceeds(1)) wanted = own;
  }
  if (from->size() > dims.size()) return refuse(kRanks, amount(from->size()), amount(dims.size()));
  return dims;
}

Dims without_axis(DimSpan dims, size_t axis) {
  Dims result(dims.begin(), dims.end());
  result.erase(result.begin() + static_cast<ptrdiff_t>(axis));
  return result;
}

Dims with_axis(DimSpan dims, size_t axis, Dim size) {
  // Inserting would link half a kilobyte of std::vector.
  Dims result(dims.size() + 1, size);
  for (size_t old = 0; old < dims.size(); ++old) result[old < axis ? old : old + 1] = dims[old];
  return result;
}

}  // namespace tensorspec::ops
