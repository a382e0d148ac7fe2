#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/elementwise.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/values/numbers.h"
#include "ops/reshape.h"

namespace tensorspec::check::tensorflow {
namespace {

Failure miscounted(const Call& call, const TensorOperand& x, const Dims& dims,
                   const ops::Mismatch& mismatch) {
  call.clash(mismatch, mismatch.kind == ops::Mismatch::Kind::kCounts ? Multiples::kAreAssumed
                                                                     : Multiples::kAreNotAssumed);
  const std::string first = to_string(mismatch.amounts[0]);
  const std::string second = to_string(mismatch.amounts[1]);
  if (mismatch.places[0].operand == 1)
    return call.mismatch(cat(x.statement(), ", with a multiple of ", second, " elements, but ",
                             to_string(dims), " has ", first));
  const std::string has = cat(x.statement(), ", with ", first, " elements");
  if (mismatch.kind == ops::Mismatch::Kind::kCounts)
    return call.mismatch(cat(has, ", but ", to_string(dims), " has ", second),
                         "Write -1 for one size to have it worked out.");
  return call.mismatch(cat(has, ", which is not ",
                           is_fully_known(mismatch.amounts) ? "" : "always ", "a multiple of ",
                           second));
}

}  // namespace

Result<Value> reshape(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto wanted = TRY(call.size_list("shape"));
  if (!wanted) return tensor_of(x.dtype, Shape());
  if (std::ranges::count_if(*wanted, [](const Size& size) { return size.is(-1); }) > 1)
    return call.invalid("only one size can be -1");
  Dims dims;
  for (const Size& size : *wanted) {
    if (!size.is(-1) && call.sizes().is_negative(size))
      return call.invalid(cat("the size ", call.sizes().spell(size), " is negative"));
    dims.push_back(call.sizes().to_dim(size));
  }
  const auto settled = ops::reshape(call.sizes(), x.shape, dims);
  if (!settled) return miscounted(call, x, dims, settled.error());
  dims = *settled;
  const bool ends_in_one = !wanted->empty() && wanted->back().is(1);
  return tensor_of(x.dtype, dims, is_fully_known(dims) ? x.contents : std::nullopt,
                   ends_in_one ? after_reshape(call[0].value, dims) : History());
}

Result<Value> transpose(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const History history{.is_transposed = x.rank() == 2};
  if (!call.has("perm"))
    return tensor_of(x.dtype, x.shape ? Shape(Dims(x.dims().rbegin(), x.dims().rend())) : Shape(),
                     std::nullopt, history);
  const auto order = TRY(call.integers("perm"));
  if (!x.shape) return tensor_of(x.dtype, order.size() > 1 ? Shape(Dims(order.size())) : Shape());
  Dims dims;
  std::vector<uint8_t> uses(x.rank());
  for (const int64_t axis : order) {
    if (axis >= 0 && std::cmp_less(axis, x.rank()) && uses[axis]++ == 0)
      dims.push_back(x.dims()[axis]);
  }
  if (dims.size() == x.rank() && order.size() == x.rank())
    return tensor_of(x.dtype, dims, std::nullopt, history);
  return call.mismatch(
      cat("`perm` must list each axis once, counting from 0, and ", x.statement()));
}

Result<Value> expand_dims(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const int64_t given = TRY(call.integer("axis", 0));
  if (!x.shape) return tensor_of(x.dtype, Shape());
  const size_t axis = TRY(call.axis_of(x, given, 1));
  return tensor_of(x.dtype, with_axis(x.dims(), axis, Dim(1)), x.contents,
                   after_new_axis(x, axis == x.rank()));
}

Result<Value> squeeze(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto axes = call.has("axis") ? TRY(call.integers("axis")) : std::vector<int64_t>();
  if (!x.shape || (axes.empty() && std::ranges::any_of(x.dims(), &Dim::unknown)))
    return tensor_of(x.dtype, Shape());
  std::vector<uint8_t> is_dropped(x.rank());
  for (const int64_t given : axes) {
    const size_t axis = TRY(call.axis_of(x, given));
    if (!unify(x.dims()[axis], Dim(1)))
      return call.mismatch(cat("axis ", given, " must have size 1, but ", x.statement()));
    is_dropped[axis] = 1;
  }
  Dims dims;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    if (axes.empty() ? !x.dims()[axis].is(1) : is_dropped[axis] == 0)
      dims.push_back(x.dims()[axis]);
  }
  return tensor_of(x.dtype, dims, x.contents);
}

Result<Value> broadcast_to(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const Shape wanted = TRY(call.shape("shape"));
  const auto shape = ops::broadcast_to(x.shape, wanted);
  if (!shape)
    return call.mismatch(cat(x.statement(), ", which does not stretch to ", to_string(wanted)),
                         "Only sizes of 1 stretch, and shapes align from the right.");
  if (wanted) report_broadcast(call, std::array{x.shape, *shape}, *shape);
  return tensor_of(x.dtype, *shape);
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
