#include <algorithm>

#include "base/limits.h"
#include "infer/attempt.h"
#include "infer/infer.h"
#include "ops/align.h"
#include "ops/concat.h"
#include "ops/reshape.h"

namespace tensorspec::infer {
namespace {

bool has_too_many_elements(DimSpan dims) {
  double count = 1;
  for (const Dim dim : dims) count *= dim.known() ? static_cast<double>(dim.size()) : 1;
  return count > static_cast<double>(kMaxSize);
}

// The axis along which the operands are joined, in a result that has `added` more axes.
Result<size_t> joining_axis(const Attempt& attempt, int64_t axis, size_t added) {
  if (attempt.operands.empty())
    return attempt.misuse({"there are no shapes"}, "Give at least one.");
  for (const Shape& shape : attempt.operands) {
    if (shape) return attempt.axis(axis, shape->size() + added);
  }
  return 0;
}

Failure refuse_reshape(Shapes given, Integers inferred, const ops::Mismatch* mismatch) {
  std::array operands = {given[0], given[1]};
  for (const int64_t axis : inferred) (*operands[1])[axis] = Dim("-1");
  const Attempt attempt{"reshape", operands, " to "};
  if (mismatch != nullptr)
    return attempt.refuse(*mismatch, "A reshape keeps the number of elements.");
  return attempt.misuse({"-1 could be any size"}, "It cannot stand beside another -1, or a 0.");
}

}  // namespace

Result<Shape> reshape(SizeTable& sizes, Shapes operands, Integers inferred) {
  const Shape& to = operands[1];
  for (const Shape& shape : operands) {
    if (shape && has_too_many_elements(*shape)) return too_many_elements(*shape);
  }
  const bool has_zero = std::ranges::contains(*to, Dim(0));
  if (inferred.size() > (has_zero ? 0 : 1)) return refuse_reshape(operands, inferred, nullptr);
  // The first unknown size is checked as the product of them all.
  Dims merged = *to;
  size_t unknowns = 0;
  for (Dim& dim : merged) {
    if (dim.unknown() && ++unknowns > 1) dim = Dim(1);
  }
  auto result = ops::reshape(sizes, operands[0], std::move(merged));
  if (!result) return refuse_reshape(operands, inferred, &result.error());
  // Beside a 0, any size fits. Only TensorFlow chooses one.
  if (unknowns > 1 || has_zero) return to;
  return *std::move(result);
}

Result<Shape> concat(SizeTable& sizes, Shapes operands, int64_t axis) {
  const Attempt attempt{"concatenate", operands};
  const size_t joined = TRY(joining_axis(attempt, axis, 0));
  auto result = ops::concat(sizes, operands, joined);
  if (result) return *std::move(result);
  return attempt.refuse(result.error(), cat("The shapes may differ only along axis ", joined, "."));
}

Result<Shape> stack(Shapes operands, int64_t axis) {
  const Attempt attempt{"stack", operands};
  auto result = ops::stack(operands, TRY(joining_axis(attempt, axis, 1)));
  if (result) return *std::move(result);
  return attempt.refuse(result.error(), "The shapes must be equal.");
}

Result<Shape> strides(Shapes operands) {
  const Attempt attempt{"find the strides of", operands, " broadcast to "};
  for (const Shape& shape : operands) {
    if (shape && is_fully_known(*shape)) continue;
    return attempt.refuse(ErrorCode::kUnknownDimension, {"a size is not known"},
                          "Strides need every size as a number.");
  }
  const Dims& own = *operands.front();
  const Dims& target = *operands.back();
  if (operands.size() > 1) {
    if (const auto fitted = ops::broadcast_to(operands[0], operands[1]); !fitted) {
      return attempt.refuse(fitted.error(),
                            "Broadcasting only adds axes and stretches sizes of 1.");
    }
  }
  Dims result(target.size(), Dim(0));
  // A double is exact up to the limit, and cannot wrap past it.
  double stride = 1;
  for (size_t depth = 1; depth <= own.size(); ++depth) {
    if (stride > static_cast<double>(kMaxSize)) return too_many_elements(own);
    const int64_t size = own[own.size() - depth].size();
    const size_t axis = target.size() - depth;
    if (target[axis].is(size)) result[axis] = Dim(static_cast<int64_t>(stride));
    if (size > 0) stride *= static_cast<double>(size);
  }
  return result;
}

}  // namespace tensorspec::infer
