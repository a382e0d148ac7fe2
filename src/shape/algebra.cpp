#include "shape/algebra.h"

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

void substitute(Dims& dims, Dim name, Dim value) {
  for (Dim& dim : dims) {
    if (dim == name) dim = value;
  }
}

Failure cannot_merge(const Shape& x, const Shape& y, std::string_view reason) {
  return fail(ErrorCode::kShapeMismatch, cat("Shapes ", to_string(x), " and ", to_string(y),
                                             " are not compatible: ", reason, "."));
}

// "3", or "n = 3" for a name that an earlier axis has bound.
std::string describe_bound(Dim written, Dim bound) {
  return cat(written.named() ? cat(written.name(), " = ") : "", to_string(bound));
}

}  // namespace

Result<Shape> merge_shapes(const Shape& x, const Shape& y) {
  if (!x || !y) return x ? x : y;
  if (x->size() != y->size()) {
    return cannot_merge(x, y, cat("rank ", x->size(), " against ", y->size()));
  }
  Dims merged = *x;
  Dims other = *y;
  for (size_t axis = 0; axis < merged.size(); ++axis) {
    const Dim a = merged[axis];
    const Dim b = other[axis];
    if (a == b || b.unknown()) continue;
    if (a.unknown()) {
      merged[axis] = b;
    } else if (a.named() || b.named()) {
      const auto [name, value] = b.named() ? std::pair(b, a) : std::pair(a, b);
      substitute(merged, name, value);
      substitute(other, name, value);
    } else {
      return cannot_merge(x, y,
                          cat("axis ", axis, " is ", describe_bound((*x)[axis], a), " against ",
                              describe_bound((*y)[axis], b)));
    }
  }
  return merged;
}

bool is_shape_subtype(const Shape& x, const Shape& y) {
  if (!y) return true;
  if (!x || x->size() != y->size()) return false;
  for (size_t axis = 0; axis < y->size(); ++axis) {
    const Dim actual = (*x)[axis];
    const Dim wanted = (*y)[axis];
    if (wanted.known() && actual != wanted) return false;
    // A name that `y` repeats asks for sizes that are certain to be equal.
    for (size_t earlier = 0; wanted.named() && earlier < axis; ++earlier) {
      if ((*y)[earlier] == wanted && (actual.unknown() || (*x)[earlier] != actual)) return false;
    }
  }
  return true;
}

Shape common_supertype(const Shape& x, const Shape& y) {
  if (!x || !y || x->size() != y->size()) return std::nullopt;
  Dims common = *x;
  for (size_t axis = 0; axis < common.size(); ++axis) {
    if (common[axis] != (*y)[axis]) common[axis] = Dim();
  }
  return common;
}

Result<Shape> concat_shapes(const Shape& x, const Shape& y) {
  if (!x || !y) return Shape();
  if (x->size() + y->size() > kMaxRank) return rank_too_large(x->size() + y->size());
  Dims both = *x;
  for (const Dim dim : *y) both.push_back(dim);
  return both;
}

Result<Dim> num_elements(const Shape& shape) {
  if (!shape || !is_fully_known(*shape)) return Dim();
  const auto product = checked_product(*shape);
  if (!product) return too_many_elements(*shape);
  return Dim(*product);
}

}  // namespace tensorspec
