#include <algorithm>

#include "base/limits.h"
#include "infer/attempt.h"
#include "infer/infer.h"
#include "ops/align.h"
#include "ops/rearrange.h"

namespace tensorspec::infer {
namespace {

// -1 may be any axis, so only the same number twice is sure to be wrong.
Result<Shape> of_unknown_rank(const Attempt& attempt, const OptionalIntegers& axes) {
  for (size_t at = 0; axes && at < axes->size(); ++at) {
    if (at == kMaxRank) return rank_too_large(axes->size());
    for (size_t earlier = 0; earlier < at; ++earlier) {
      if ((*axes)[earlier] == (*axes)[at]) return attempt.repeated((*axes)[at]);
    }
  }
  return Shape();
}

}  // namespace

Result<Shape> reduce(const Shape& shape, const OptionalIntegers& axes, bool keep_dims) {
  if (!axes && !keep_dims) return Dims();
  const Attempt attempt{"reduce", {&shape, 1}};
  if (!shape) return of_unknown_rank(attempt, axes);
  if (!axes) return Dims(shape->size(), Dim(1));
  const auto reduced = TRY(attempt.axes(*axes, shape->size()));
  Dims dims = *shape;
  auto end = dims.begin();
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    const bool is_reduced = std::ranges::contains(reduced, static_cast<int>(axis));
    if (!is_reduced || keep_dims) *end++ = is_reduced ? Dim(1) : dims[axis];
  }
  dims.erase(end, dims.end());
  return dims;
}

Result<Shape> permute(const Shape& shape, const OptionalIntegers& axes) {
  if (!axes) {
    Shape reversed = shape;
    if (reversed) std::ranges::reverse(*reversed);
    return reversed;
  }
  const Attempt attempt{"permute", {&shape, 1}};
  if (shape && shape->size() != axes->size()) {
    return attempt.misuse(
        {"it has ", count_axes(shape->size()), ", but the order has ", axes->size()},
        "Give each axis once.");
  }
  if (axes->size() > kMaxRank) return rank_too_large(axes->size());
  const auto order = TRY(attempt.axes(*axes, axes->size()));
  return shape ? ops::permute(*shape, order) : Dims(order.size());
}

Result<Shape> squeeze(const Shape& shape, const OptionalIntegers& axes) {
  const Attempt attempt{"squeeze", {&shape, 1}};
  if (!shape) return of_unknown_rank(attempt, axes);
  if (!axes) {
    // An unknown size may be 1, and then so is the rank unknown.
    if (std::ranges::any_of(*shape, &Dim::unknown)) return Shape();
    Dims dims = *shape;
    std::erase(dims, Dim(1));
    return dims;
  }
  const auto kept = ops::squeeze(*shape, TRY(attempt.axes(*axes, shape->size())));
  if (kept) return ops::permute(*shape, *kept);
  return attempt.clash(
      {"axis ", kept.error().places[0].axis, " is ", to_string(kept.error().amounts[0])},
      "Only an axis of size 1 can be dropped.");
}

Result<Shape> expand_dims(const Shape& shape, int64_t axis) {
  if (!shape) return Shape();
  const Attempt attempt{"add an axis to", {&shape, 1}};
  return ops::with_axis(*shape, TRY(attempt.axis(axis, shape->size() + 1)), Dim(1));
}

Result<size_t> normalize_axis(int64_t axis, size_t rank) {
  return Attempt{"find the axis", {}}.axis(axis, rank);
}

}  // namespace tensorspec::infer
