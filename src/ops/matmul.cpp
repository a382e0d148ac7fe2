#include "ops/matmul.h"

#include "ops/align.h"

namespace tensorspec::ops {
namespace {

Shape batch_of(const Shape& shape) {
  if (!shape) return shape;
  return Dims(shape->begin(),
              shape->end() - static_cast<ptrdiff_t>(std::min<size_t>(shape->size(), 2)));
}

}  // namespace

Ruled<Shape> matmul(const Shape& a, const Shape& b, Vectors vectors) {
  using enum Mismatch::Kind;
  const size_t least = vectors == Vectors::kPromoted ? 1 : 2;
  if (a && a->size() < least) return refuse(kTooFewAxes, amount(a->size()), amount(least), {0});
  if (b && b->size() < least) return refuse(kTooFewAxes, amount(b->size()), amount(least), {1});
  if (!a || !b) return Shape();
  const Place left{0, a->size() - 1};
  const Place right{1, b->size() == 1 ? 0 : b->size() - 2};
  if (!unify((*a)[left.axis], (*b)[right.axis]))
    return refuse(kSizes, (*a)[left.axis], (*b)[right.axis], left, right);
  Dims dims = TRY(broadcast(std::array{batch_of(a), batch_of(b)})).value_or(Dims());
  if (a->size() > 1) dims.push_back((*a)[a->size() - 2]);
  if (b->size() > 1) dims.push_back(b->back());
  return dims;
}

Shape transposed(Shape shape) {
  if (shape && shape->size() >= 2) std::swap(shape->back(), (*shape)[shape->size() - 2]);
  return shape;
}

}  // namespace tensorspec::ops
