#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {
namespace {

Tensor retyped(const Tensor& x, DType dtype) {
  return tensor_of(dtype, x.shape, std::nullopt, x.history);
}

}  // namespace

Result<Value> identity(const Call& call) { return Tensor(TRY(call.input())); }

Result<Value> unary(const Call& call) {
  const TensorOperand x = TRY(call.input());
  Tensor result = retyped(x, x.dtype);
  result.history.is_squared = call.name() == "square";
  return result;
}

Result<Value> unary_test(const Call& call) { return retyped(TRY(call.input()), DType::kBool); }

Result<Value> absolute(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return retyped(x, real_of(x.dtype));
}

Result<Value> negative(const Call& call) {
  Tensor x = TRY(call.input());
  if (!x.contents) return x;
  for (Size& size : *x.contents) size = size * -1;
  return x;
}

Result<Value> cast(const Call& call) {
  const TensorOperand x = TRY(call.input());
  Tensor result = retyped(x, TRY(call.dtype("dtype", std::nullopt)));
  if (x.dtype != result.dtype && (!is_castable(x.dtype) || !is_castable(result.dtype))) {
    return fail(ErrorCode::kDTypeMismatch, cat("tf.cast cannot turn ", name_of(x.dtype), " into ",
                                               name_of(result.dtype), "."));
  }
  if (takes::kWideReals.has(x.dtype) && takes::is_index(result.dtype)) result.contents = x.contents;
  return result;
}

// A wide element becomes a last axis of narrow ones, and the other way round.
Result<Value> bitcast(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const DType type = TRY(call.dtype("type", std::nullopt, takes::kNumbers));
  const auto [from, to] =
      std::pair(static_cast<int64_t>(size_of(x.dtype)), static_cast<int64_t>(size_of(type)));
  if (!x.shape || from == to) return tensor_of(type, x.shape);
  if (from > to) return tensor_of(type, with_axis(x.dims(), x.rank(), Dim(from / to)));
  if (x.rank() > 0 && unify(x.dims().back(), Dim(to / from)))
    return tensor_of(type, without_axis(x.dims(), x.rank() - 1));
  return call.mismatch(
      cat("one ", name_of(type), " takes a last axis of ", to / from, ", but ", x.statement()));
}

}  // namespace tensorspec::check::tensorflow
