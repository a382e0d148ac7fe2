#include "check/libraries/tensorflow/elementwise.h"

#include "base/text.h"
#include "broadcast/mismatch.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/values/numbers.h"
#include "dtype/promotion/promotion.h"

namespace tensorspec::check {
namespace {

Failure dtypes_differ(const Call& call, const TensorOperand& x, const TensorOperand& y) {
  // The cast goes towards the wider kind of number, and to a type that the function takes.
  const auto rank = [&](DType type) {
    return std::tuple(call.function().takes.has(type), tensor_operand(type).category,
                      bits_of(type));
  };
  const auto& [narrow, wide] = rank(x.dtype) < rank(y.dtype) ? std::tie(x, y) : std::tie(y, x);
  const bool cast_helps =
      call.function().takes.has(wide.dtype) && is_castable(narrow.dtype) && is_castable(wide.dtype);
  if (cast_helps && !narrow.history.is_bool_by_accident)
    call.advice().fixes.push_back(cast_of(narrow, wide.dtype));
  return fail(
      ErrorCode::kDTypeMismatch,
      cat(call.title(), " needs one dtype, but ", x.statement(), " and ", y.statement(), "."),
      cast_helps ? advise_cast(narrow, narrow.span, wide.dtype) : "");
}

// A literal takes the dtype of the tensor that it meets, never the other way round.
Result<TensorOperand> convert_beside(const Operand& operand, std::optional<DType> dtype,
                                     const Operand& partner) {
  auto converted = to_tensor(operand, dtype);
  if (converted) return TensorOperand{*std::move(converted), operand.span};
  const auto* tensor = partner.value.as<Tensor>();
  if (const auto alone = to_tensor(operand);
      alone && tensor != nullptr && is_numeric(alone->dtype)) {
    return fail(
        ErrorCode::kDTypeMismatch,
        cat(backticked(operand.span), " does not fit ", backticked(partner.span), ", which is ",
            describe(*tensor), ": a number takes the dtype of the tensor that it meets."),
        advise_cast(*tensor, partner.span, alone->dtype));
  }
  return Failure(std::move(converted).error());
}

// Follows arithmetic on sizes, as in `tf.shape(x)[0] * 2`.
std::optional<std::vector<Size>> fold_contents(const Call& call, const TensorOperand& x,
                                               const TensorOperand& y) {
  if (!x.contents || !y.contents || x.contents->empty() || y.contents->empty()) return std::nullopt;
  if (x.shape != y.shape && x.rank() > 0 && y.rank() > 0) return std::nullopt;
  const std::string_view name = call.name();
  std::vector<Size> contents(std::max(x.contents->size(), y.contents->size()));
  for (size_t i = 0; i < contents.size(); ++i) {
    const Size& a = (*x.contents)[i % x.contents->size()];
    const Size& b = (*y.contents)[i % y.contents->size()];
    const bool truncates =
        call.function().symbol == std::string_view("/") && !call.sizes().is_negative(a * b);
    contents[i] = integer_arithmetic(call.sizes(), truncates ? "//" : call.function().symbol, a, b);
    if (name != "minimum" && name != "maximum") continue;
    if (const auto order = call.sizes().sign(a - b))
      contents[i] = (*order < 0) == (name == "minimum") ? a : b;
  }
  return contents;
}

Result<Tensor> combine(const Call& call) {
  const auto tensors = TRY(matching_pair(call, call[0], call[1]));
  Tensor result = TRY(broadcast_operands(call, std::array{call[0], call[1]}, tensors));
  result.history.is_squared = is_squaring(call.function().symbol, call[0].value, call[1].value);
  if (takes::is_index(result.dtype)) result.contents = fold_contents(call, tensors[0], tensors[1]);
  return result;
}

}  // namespace

Result<std::array<TensorOperand, 2>> matching_pair(const Call& call, const Operand& first,
                                                   const Operand& second) {
  // tf.add and tf.matmul convert their first argument before they look at the second, and so do the
  // other functions, bar tf.divide, when that is a bool.
  const std::string_view name = call.name();
  const bool follows =
      !dtype_within(first.value) &&
      (call.is_operator() || name == "divide" || name == "truediv" ||
       (name != "add" && name != "matmul" && !is_bool(TRY(to_tensor(first)).dtype)));
  TensorOperand x =
      TRY(convert_beside(first, follows ? dtype_within(second.value) : std::nullopt, second));
  TensorOperand y = TRY(convert_beside(second,
                                       second.value.is<Tensor>() && dtype_within(second.value)
                                           ? std::nullopt
                                           : std::optional(x.dtype),
                                       first));
  if (x.dtype != y.dtype) return dtypes_differ(call, x, y);
  if (!call.function().takes.has(x.dtype)) {
    const TensorOperand& blamed = first.value.is<Tensor>() ? x : y;
    TRY(call.require_dtype(blamed, call.function().takes));
  }
  return std::array{std::move(x), std::move(y)};
}

namespace tensorflow {

Result<Value> arithmetic(const Call& call) { return TRY(combine(call)); }

// Integers are divided as the smallest float that is as wide again.
Result<Value> divide(const Call& call) {
  Tensor result = TRY(combine(call));
  if (is_integer(result.dtype))
    result.dtype = bits_of(result.dtype) <= 16 ? DType::kFloat32 : DType::kFloat64;
  return result;
}

Result<Value> comparison(const Call& call) {
  Tensor result = TRY(combine(call));
  result.dtype = DType::kBool;
  result.contents.reset();
  return result;
}

Result<Value> where(const Call& call) {
  if (call.has("x") != call.has("y")) return call.invalid("give both `x` and `y`, or neither");
  if (!call.has("x")) {
    // The coordinates of the true elements.
    const TensorOperand condition = TRY(call.input());
    return tensor_of(
        DType::kInt64,
        Dims{Dim(), condition.shape ? Dim(static_cast<int64_t>(condition.rank())) : Dim()});
  }
  const TensorOperand condition = TRY(call.tensor("condition", takes::kBools));
  const auto [x, y] = TRY(matching_pair(call, call["x"], call["y"]));
  return TRY(
      broadcast_operands(call, std::array{call[0], call[1], call[2]}, std::array{condition, x, y}));
}

Result<Value> clip(const Call& call) {
  TensorOperand result = TRY(call.input());
  for (const char* name : {"clip_value_max", "clip_value_min"}) {
    const TensorOperand bound = TRY(call.tensor(name, result.dtype));
    const Tensor clipped =
        TRY(broadcast_operands(call, std::array{call[0], call[name]}, std::array{result, bound}));
    bool grows = result.shape && clipped.shape && result.rank() != clipped.rank();
    for (size_t axis = 0; axis < result.rank() && clipped.shape && !grows; ++axis) {
      grows = !unify(result.dims()[axis], clipped.dims()[axis]);
    }
    if (grows)
      return call.mismatch(cat("a bound cannot enlarge the input, but ", result.statement(),
                               " and ", bound.statement()));
    result.shape = clipped.shape;
  }
  return tensor_of(result.dtype, result.shape, std::nullopt, result.history);
}

}  // namespace tensorflow
}  // namespace tensorspec::check
