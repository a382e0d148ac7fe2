#include "check/rules/rearrange.h"

#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/values/numbers.h"

namespace tensorspec::check::tensorflow {

Result<Value> transpose(const Call& call) {
  if (!call.has("perm")) return check::transpose(call);
  const TensorOperand x = TRY(call.input());
  const auto order = TRY(call.integers("perm"));
  // While tracing, so short an order does not settle the rank.
  if (!x.shape && order.size() < 2) return x.with(Shape());
  if (x.shape && std::ranges::any_of(order, [](int64_t axis) { return axis < 0; }))
    return call.mismatch(cat("`perm` must count the axes from 0, and ", x.statement()));
  return permute(call);
}

Result<Value> tile(const Call& call) {
  TensorOperand x = TRY(call.input());
  const Shape counts = TRY(call.shape("multiples"));
  if (!counts) return tensor_of(x.dtype, x.shape ? Shape(Dims(x.rank())) : Shape());
  if (!x.shape) x.shape.emplace(counts->size());
  if (counts->size() != x.rank())
    return call.mismatch(cat("`multiples` has ", counts->size(),
                             " entries, and needs one for each axis: ", x.statement()));
  Dims dims;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    const std::array factors = {x.dims()[axis], (*counts)[axis]};
    dims.push_back(factors[0].is(0) || factors[1].is(0)
                       ? Dim(0)
                       : call.sizes().to_dim(call.sizes().product(factors)));
  }
  return tensor_of(x.dtype, dims);
}

Result<Value> pad(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto* mode = call["mode"].value.as<Text>();
  if (mode == nullptr || !is_one_of(upper_case(mode->value), {"CONSTANT", "REFLECT", "SYMMETRIC"}))
    TRY(call.choice("mode", {"CONSTANT", "REFLECT", "SYMMETRIC"}));
  if (call.has("constant_values") && real_value(call["constant_values"].value) != 0.0) {
    TRY(call.require_rank(TRY(call.tensor("constant_values", x.dtype)), 0, 0));
  }
  const TensorOperand pairs = TRY(call.tensor("paddings", takes::kIndices));
  const Dim rank = x.shape ? Dim(static_cast<int64_t>(x.rank())) : Dim();
  if (pairs.shape &&
      (pairs.rank() != 2 || !unify(pairs.dims()[0], rank) || !unify(pairs.dims()[1], Dim(2)))) {
    return call.mismatch(cat("`paddings` needs a [before, after] pair for each axis, but ",
                             x.statement(), " and ", pairs.statement()));
  }
  if (!pairs.contents) return tensor_of(x.dtype, x.shape ? Shape(Dims(x.rank())) : Shape());
  Dims dims(pairs.contents->size() / 2);
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    const Size& before = (*pairs.contents)[2 * axis];
    const Size& after = (*pairs.contents)[2 * axis + 1];
    if (call.sizes().is_negative(before) || call.sizes().is_negative(after))
      return call.invalid("`paddings` cannot be negative");
    if (x.shape)
      dims[axis] = call.sizes().to_dim(call.sizes().to_size(x.dims()[axis]) + before + after);
  }
  return tensor_of(x.dtype, dims);
}

}  // namespace tensorspec::check::tensorflow
