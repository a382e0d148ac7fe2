#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {

// params[:axis] + indices[batch_dims:] + params[axis + 1:]
Result<Value> gather(const Call& call) {
  static constexpr DTypeSet kPositions{
      "int16, int32 or int64", [](DType t) { return takes::is_index(t) || t == DType::kInt16; }};
  const TensorOperand x = TRY(call.input());
  const TensorOperand indices = TRY(call.tensor("indices", kPositions));
  int64_t batch = TRY(call.integer("batch_dims", 0));
  const int64_t given = TRY(call.integer("axis", batch));
  if (!x.shape) return tensor_of(x.dtype, Shape());
  const size_t axis = TRY(call.axis_of(x, given));
  if (!indices.shape) return tensor_of(x.dtype, Shape());
  if (batch < 0) batch += static_cast<int64_t>(indices.rank());
  bool fits = batch >= 0 && std::cmp_less_equal(batch, std::min(axis, indices.rank()));
  for (int64_t i = 0; fits && i < batch; ++i)
    fits = unify(x.dims()[i], indices.dims()[i]).has_value();
  if (!fits) {
    return call.mismatch(cat("the first `batch_dims` axes must come before `axis` and agree, but ",
                             x.statement(), " and ", indices.statement()));
  }
  Dims dims = without_axis(x.dims(), axis);
  dims.insert(dims.begin() + static_cast<ptrdiff_t>(axis), indices.dims().begin() + batch,
              indices.dims().end());
  return tensor_of(x.dtype, dims);
}

Result<Value> one_hot(const Call& call) {
  static constexpr DTypeSet kClasses{
      "int8, uint8, int32 or int64",
      [](DType t) { return takes::is_index(t) || (is_integer(t) && bits_of(t) == 8); }};
  const TensorOperand indices = TRY(call.tensor("indices", kClasses));
  const Size depth = TRY(call.size("depth"));
  if (call.sizes().is_negative(depth)) return call.invalid("`depth` cannot be negative");

  const auto stated =
      call.has("dtype") ? std::optional(TRY(call.dtype("dtype", std::nullopt))) : std::nullopt;
  std::optional<DType> type = stated;
  for (const char* name : {"on_value", "off_value"}) {
    if (!call.has(name)) continue;
    const TensorOperand value = TRY(call.tensor(name, stated));
    TRY(call.require_rank(value, 0, 0));
    if (type.value_or(value.dtype) != value.dtype) {
      return fail(ErrorCode::kDTypeMismatch,
                  "tf.one_hot: `on_value` and `off_value` must have one dtype.", "Pass `dtype`.");
    }
    type = value.dtype;
  }
  const int64_t given = TRY(call.integer("axis", -1));
  if (given < -1) return call.invalid("`axis` must be -1, or count from 0");
  if (!indices.shape) return tensor_of(type.value_or(DType::kFloat32), Shape());
  return tensor_of(
      type.value_or(DType::kFloat32),
      with_axis(indices.dims(), TRY(call.axis_of(indices, given, 1)), call.sizes().to_dim(depth)));
}

}  // namespace tensorspec::check::tensorflow
