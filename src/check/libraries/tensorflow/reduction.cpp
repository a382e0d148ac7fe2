#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {
namespace {

// For ops that work along one axis and keep the shape.
Result<Value> along_axis(const Call& call, int64_t usual_axis) {
  const TensorOperand x = TRY(call.input());
  const int64_t axis = TRY(call.integer("axis", usual_axis));
  if (x.shape) TRY(call.axis_of(x, axis));
  return tensor_of(x.dtype, x.shape, std::nullopt, x.history);
}

// `tf.reduce_prod(tf.shape(x))` is a size.
std::optional<std::vector<Size>> fold_contents(const Call& call, const TensorOperand& x) {
  const std::string_view name = call.name();
  const bool is_product = name == "reduce_prod";
  if (!x.contents || !takes::is_index(x.dtype) || (!is_product && name != "reduce_sum"))
    return std::nullopt;
  Size total = is_product ? 1 : 0;
  for (const Size& size : *x.contents) total = is_product ? total * size : total + size;
  return std::vector{total};
}

Result<Tensor> reduced(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const bool keeps = TRY(call.flag("keepdims"));
  const bool reduces_all = !call.has("axis");
  const auto axes = reduces_all ? std::vector<int64_t>() : TRY(call.integers("axis"));
  if (!x.shape) return tensor_of(x.dtype, reduces_all && !keeps ? Shape(Dims()) : Shape());
  std::vector<uint8_t> is_reduced(x.rank(), reduces_all ? 1 : 0);
  for (const int64_t axis : axes) {
    if (is_reduced[TRY(call.axis_of(x, axis))]++ != 0)
      return call.invalid(cat("axis ", axis, " is listed twice"));
  }
  Dims dims;
  size_t innermost = 0;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    if (is_reduced[axis] == 0 || keeps)
      dims.push_back(is_reduced[axis] == 0 ? x.dims()[axis] : Dim(1));
    if (is_reduced[axis] != 0) innermost = axis;
  }
  const History history =
      std::ranges::contains(is_reduced, 1) ? after_reduction(x, innermost, dims.size()) : History();
  return tensor_of(x.dtype, dims, dims.empty() ? fold_contents(call, x) : std::nullopt, history);
}

}  // namespace

Result<Value> reduce(const Call& call) { return TRY(reduced(call)); }

Result<Value> spread(const Call& call) {
  Tensor result = TRY(reduced(call));
  result.dtype = real_of(result.dtype);
  return result;
}

Result<Value> count_nonzero(const Call& call) {
  Tensor result = TRY(reduced(call));
  result.dtype = TRY(call.dtype("dtype", DType::kInt64));
  return result;
}

Result<Value> arg_extreme(const Call& call) {
  static constexpr DTypeSet kOutputs{
      "int16, uint16, int32 or int64",
      [](DType t) { return takes::is_index(t) || (is_integer(t) && bits_of(t) == 16); }};
  const TensorOperand x = TRY(call.input());
  const DType type = TRY(call.dtype("output_type", DType::kInt64, kOutputs));
  const int64_t given = TRY(call.integer("axis", 0));
  if (!x.shape) return tensor_of(type, Shape());
  const size_t axis = TRY(call.axis_of(x, given));
  if (x.dims()[axis].is(0)) return call.mismatch(cat("axis ", given, " is empty: ", x.statement()));
  return tensor_of(type, without_axis(x.dims(), axis));
}

Result<Value> softmax(const Call& call) { return along_axis(call, -1); }
Result<Value> cumsum(const Call& call) { return along_axis(call, 0); }

}  // namespace tensorspec::check::tensorflow
