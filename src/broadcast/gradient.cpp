#include "broadcast/gradient.h"

#include "base/text.h"
#include "broadcast/mismatch.h"

namespace tensorspec {
namespace {

Failure undecidable(const Shape& x, const Shape& y, std::string_view reason) {
  return fail(ErrorCode::kUnknownDimension,
              cat("The gradient axes of ", to_string(x), " with ", to_string(y),
                  " are not known yet: ", reason, "."),
              "Give the sizes, or name them, as in [\"batch\", 3].");
}

}  // namespace

Result<std::array<Axes, 2>> gradient_axes(const Shape& x, const Shape& y) {
  const Shape result = TRY(broadcast_shapes(std::array{x, y}));
  if (!x || !y || !result) return undecidable(x, y, "a rank is unknown");
  std::array<Axes, 2> axes;
  const size_t rank = result->size();
  // As in TensorFlow, identical shapes sum nothing; others sum even where both sizes are 1.
  const bool identical = *x == *y;
  for (size_t axis = 0; axis < rank; ++axis) {
    const Dim a = padded_dim(*x, rank, axis);
    const Dim b = padded_dim(*y, rank, axis);
    if ((a.unknown() || b.unknown()) && !a.is(1) && !b.is(1)) {
      return undecidable(x, y, cat("the unknown size at axis -", rank - axis, " may be 1"));
    }
    if (a.is(1) && !identical) axes[0].push_back(static_cast<int>(axis));
    if (b.is(1) && !identical) axes[1].push_back(static_cast<int>(axis));
  }
  return axes;
}

}  // namespace tensorspec
