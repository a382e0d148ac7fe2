#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "check/libraries/tensorflow/elementwise.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/values/numbers.h"

namespace tensorspec::check::tensorflow {
namespace {

using enum DType;

Result<TensorOperand> converted(const Call& call, std::string_view name) {
  return call.tensor(name, call.has("dtype") ? std::optional(TRY(call.dtype("dtype", std::nullopt)))
                                             : std::nullopt);
}

// A start, limit or step of tf.range. A whole number has both forms, unless it holds a name.
struct Bound {
  Size whole;
  std::optional<double> real;
};

Bound bound_of(const Value& value) {
  const auto real = real_value(value);
  if (real && std::abs(*real) <= kMaxSize && std::floor(*real) == *real)
    return {static_cast<int64_t>(*real), real};
  const auto* tensor = value.as<Tensor>();
  if (tensor == nullptr || !is_integer(tensor->dtype) || !tensor->contents ||
      tensor->contents->size() != 1)
    return {value.integer().value_or(Size()), real};
  return {tensor->contents->front(), real_value(tensor->contents->front())};
}

Result<Size> count_steps(const Call& call, const Bound& start, const Bound& limit,
                         const Bound& delta) {
  if (delta.real == 0.0) return call.invalid("`delta` cannot be 0");
  if (!delta.real) return Size();
  const int direction = *delta.real < 0 ? -1 : 1;
  const Size distance = (limit.whole - start.whole) * direction;
  const auto steps = start.real && limit.real
                         ? std::optional(std::ceil((*limit.real - *start.real) / *delta.real))
                         : std::nullopt;
  if (steps ? (*limit.real - *start.real) * direction < 0 : call.sizes().is_negative(distance)) {
    return call.invalid("`delta` leads away from the limit");
  }
  if (steps) return *steps <= kMaxSize ? Size(static_cast<int64_t>(*steps)) : Size();
  if (!delta.whole.unknown()) return call.sizes().ceil_divide(distance, delta.whole * direction);
  return distance * bound_of(Real{direction / *delta.real}).whole;
}

}  // namespace

Result<Value> constant(const Call& call) {
  const TensorOperand value = TRY(converted(call, "value"));
  if (!call.has("shape")) return Tensor(value);
  const Shape shape = TRY(call.shape("shape"));
  const Size count = call.sizes().product(value.dims());
  const bool fills = value.rank() <= 1 && count.is(1);
  if (shape && !fills && call.sizes().differ(count, call.sizes().product(*shape))) {
    return call.mismatch(cat(value.statement(), ", which does not fill ", to_string(shape)));
  }
  return tensor_of(value.dtype, shape);
}

Result<Value> variable(const Call& call) {
  const TensorOperand value = TRY(converted(call, "initial_value"));
  Tensor result = tensor_of(value.dtype, value.shape);
  result.is_variable = true;
  return result;
}

Result<Value> filled(const Call& call) {
  const DType type = TRY(call.dtype("dtype", kFloat32));
  const auto* given = call["shape"].value.items();
  if (given == nullptr) return tensor_of(type, TRY(call.shape("shape")));
  // Alone among the functions that take a shape, these two cast the tensors in it to int32.
  std::vector<Value> items = *given;
  for (Value& item : items) {
    if (const auto* size = item.as<Tensor>()) item = tensor_of(kInt32, size->shape, size->contents);
    if (item.is<Unknown>()) item = Size();
  }
  const std::array sizes = {
      Operand{TRY(call.heap().sequence(Object::kList, std::move(items))), call["shape"].span}};
  return tensor_of(type, TRY(TRY(Call::bind(call, call.builtin(), sizes)).shape("shape")));
}

Result<Value> fill(const Call& call) {
  const TensorOperand value = TRY(call.tensor("value"));
  TRY(call.require_rank(value, 0, 0));
  TRY(call.require_rank(TRY(call.input()), 1, 1));
  return tensor_of(value.dtype, TRY(call.shape("dims")));
}

Result<Value> filled_like(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return tensor_of(TRY(call.dtype("dtype", x.dtype)), x.shape, std::nullopt,
                   {x.history.ends_in_new_axis});
}

Result<Value> range(const Call& call) {
  const bool has_limit = call.has("limit");
  // The dtype is the widest among the arguments: int32, int64, float32, then float64.
  DType widest = kInt32;
  for (const char* name : {"start", "limit", "delta"}) {
    if (!call.has(name)) continue;
    const TensorOperand bound = TRY(call.tensor(name, takes::kWideReals));
    TRY(call.require_rank(bound, 0, 0));
    widest = std::max(widest, bound.dtype);
  }
  static constexpr DTypeSet kSteps{"floats, signed integers, uint16 or uint32", [](DType t) {
                                     return takes::is_real(t) && t != kUInt8 && t != kUInt64;
                                   }};
  const DType type = TRY(call.dtype("dtype", widest, kSteps));
  for (const char* name : {"start", "limit", "delta"}) {
    if (call.has(name) && !call[name].value.is<Tensor>()) TRY(call.tensor(name, type));
  }
  const Bound start = bound_of(has_limit ? call["start"].value : Size(0));
  const Bound delta = bound_of(call.has("delta") ? call["delta"].value : Size(1));
  const Size count =
      TRY(count_steps(call, start, bound_of(call[has_limit ? "limit" : "start"].value), delta));
  Tensor result =
      tensor_of(type, Dims{call.sizes().to_dim(count)}, std::nullopt, {.is_range = true});
  if (const auto length = count.value();
      length && takes::is_index(type) && std::cmp_less_equal(*length, kMaxRank)) {
    result.contents.emplace();
    for (int64_t i = 0; i < *length; ++i) result.contents->push_back(start.whole + delta.whole * i);
  }
  return result;
}

Result<Value> eye(const Call& call) {
  Shape shape = call.has("batch_shape") ? TRY(call.shape("batch_shape")) : Dims();
  for (const char* name : {"num_rows", call.has("num_columns") ? "num_columns" : "num_rows"}) {
    const Size size = TRY(call.size(name));
    if (call.sizes().is_negative(size))
      return call.invalid(cat(backticked(name), " cannot be negative"));
    if (shape) shape->push_back(call.sizes().to_dim(size));
  }
  return tensor_of(TRY(call.dtype("dtype", kFloat32)), shape);
}

// The two parameters of the distribution follow the shape, and broadcast against it.
Result<Value> random(const Call& call) {
  const DType type = TRY(call.dtype("dtype", kFloat32, call.function().takes));
  if (is_integer(type) && !call.has("maxval")) return call.invalid("integers need a `maxval`");
  TRY(call.require_rank(TRY(call.tensor("shape")), 1, 1));
  TensorOperand result{tensor_of(type, TRY(call.shape("shape"))), call.span};
  for (const size_t index : {1, 2}) {
    if (call[index].value.is<None>()) continue;
    const TensorOperand parameter{TRY(to_tensor(call[index], type)), call[index].span};
    result.shape = TRY(broadcast_operands(call, {}, std::array{result, parameter})).shape;
  }
  return Tensor(result);
}

Result<Value> shape(const Call& call) {
  const TensorOperand x = TRY(call.input());
  Tensor result = tensor_of(TRY(call.dtype("out_type", kInt32, takes::kIndices)), Dims(1));
  if (!x.shape) return result;
  result.shape = Dims{Dim(static_cast<int64_t>(x.rank()))};
  result.contents.emplace();
  for (const Dim dim : x.dims()) result.contents->push_back(call.sizes().to_size(dim));
  return result;
}

}  // namespace tensorspec::check::tensorflow
