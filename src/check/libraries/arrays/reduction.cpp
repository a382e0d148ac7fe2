#include <algorithm>

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/history.h"

namespace tensorspec::check::arrays {
namespace {

enum class Empties : uint8_t { kAreFine, kAreRefused };

Result<Tensor> reduce(const Call& call, const TensorOperand& x, DType type, Empties empties) {
  const bool keeps = TRY(call.flag("keepdims"));
  // In PyTorch, `x.var(False)` sets `unbiased`, and an empty list means every axis.
  const bool has_axes = call.has("axis") && !call["axis"].value.is<Boolean>();
  const auto axes = has_axes ? TRY(call.integers("axis")) : std::vector<int64_t>();
  const bool reduces_all = axes.empty() && (!has_axes || is_torch(call));
  if (!x.shape) return x.with(type, reduces_all && !keeps ? Shape(Dims()) : Shape());
  // NumPy's own reductions let a scalar pass for a vector, given one plain axis.
  const bool is_lenient = x.rank() == 0 && call["axis"].value.is<Size>() &&
                          !is_one_of(call.name(), {"mean", "var", "std"});
  std::vector<uint8_t> is_reduced(x.rank() + 1, reduces_all ? 1 : 0);
  for (const int axis : TRY(call.distinct_axes(x, axes, is_lenient ? 1 : 0))) is_reduced[axis] = 1;
  Tensor result = x.with(type, Dims());
  std::optional<size_t> innermost;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    if (is_reduced[axis] == 0 || keeps)
      result.shape->push_back(is_reduced[axis] == 0 ? x.dims()[axis] : Dim(1));
    if (is_reduced[axis] == 0) continue;
    innermost = axis;
    if (empties == Empties::kAreRefused && x.dims()[axis].is(0))
      return call.mismatch(cat("axis ", axis, " is empty: ", x.statement()));
  }
  if (innermost) result.history = after_reduction(x, *innermost, result.rank());
  return result;
}

// `np.prod(x.shape)` is a size.
Value fold(const Call& call, const TensorOperand& x, Tensor result) {
  if (!x.contents || x.contents->empty() || !result.is_scalar()) return result;
  const std::string_view name = call.name();
  Size total = x.contents->front();
  for (const Size& size : std::span(*x.contents).subspan(1)) {
    const auto order = call.sizes().sign(size - total);
    const bool is_better = order && (*order > 0) == name.ends_with("max");
    total = name == "prod"  ? total * size
            : name == "sum" ? total + size
            : !order        ? Size()
            : is_better     ? size
                            : total;
  }
  return is_one_of(name, {"prod", "sum", "max", "min", "amax", "amin"})
             ? holding(std::move(result), total)
             : result;
}

}  // namespace

Result<Value> sum(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const DType type = TRY(call.dtype("dtype", traits_of(call.library()).sum_of(x.dtype)));
  return fold(call, x, TRY(reduce(call, x, type, Empties::kAreFine)));
}

Result<Value> mean(const Call& call) {
  const TensorOperand x = TRY(call.tensor(call.parameter(0)));
  if (!call.has("dtype")) TRY(call.require_dtype(x, call.function().takes));
  const DType type = TRY(
      call.dtype("dtype", is_inexact(x.dtype) ? x.dtype : DType::kFloat64, call.function().takes));
  return TRY(reduce(call, x, type, Empties::kAreFine));
}

Result<Value> spread(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const DType type =
      TRY(call.dtype("dtype", is_inexact(x.dtype) ? real_of(x.dtype) : DType::kFloat64));
  return TRY(reduce(call, x, type, Empties::kAreFine));
}

Result<Value> extreme(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return fold(call, x, TRY(reduce(call, x, x.dtype, Empties::kAreRefused)));
}

Result<Value> arg_extreme(const Call& call) {
  TRY(call.integer("axis", 0));
  return TRY(reduce(call, TRY(call.input()), DType::kInt64, Empties::kAreRefused));
}

Result<Value> truth(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const bool keeps_bytes = is_torch(call) && x.dtype == DType::kUInt8;
  const auto* axes = call["axis"].value.items();
  if (axes != nullptr && axes->empty())
    return x.with(keeps_bytes ? x.dtype : DType::kBool, x.shape);
  return TRY(reduce(call, x, keeps_bytes ? x.dtype : DType::kBool, Empties::kAreFine));
}

}  // namespace tensorspec::check::arrays
