// Making tensors, and copies of them.

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "check/libraries/arrays/devices.h"
#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/open_ranks.h"
#include "check/rules/registry.h"
#include "check/values/numbers.h"

namespace tensorspec::check::arrays {
namespace {

Tensor retyped(const Tensor& x, DType type) {
  Tensor result = x.as(type);
  result.history = x.history;
  // A real change of dtype makes a copy, whose strides we don't follow.
  if (type == x.dtype) result.layout = x.layout;
  if (takes::is_index(type)) result.contents = x.contents;
  if (type == x.dtype || bits_of(type) >= 32) result.classes = x.classes;
  return x.is_scalar() ? holding(std::move(result), python_scalar(x)) : result;
}

}  // namespace

Result<Value> filled(const Call& call) {
  const DType type = TRY(
      call.dtype("dtype", traits_of(call.library()).default_float(call), call.function().takes));
  return Tensor{.dtype = type,
                .shape = TRY(call.shape(call.parameter(0))),
                .library = &call.library(),
                .is_mutable_scalar = true};
}

Result<Value> array(const Call& call) {
  if (is_array_like(call[0].value)) {
    const Value own = TRY(array_from(call, call.library(), call[0].value));
    if (!own.is<Tensor>()) return unmodelled();
    return call.runtime.call(
        {find_builtin("numpy", "array"), call.span},
        std::array{Operand{own, call[0].span}, Operand{call["dtype"].value, call["dtype"].span}});
  }
  const auto wanted =
      call.has("dtype") ? std::optional(TRY(call.dtype("dtype", std::nullopt))) : std::nullopt;
  const auto* given = call[0].value.as<Tensor>();
  if (call.name() == "from_numpy" && call[0].value.is<Unknown>())
    return call.runtime.need_tensor(call[0].value, kNumPy, Need::kArray);
  if (call.name() == "from_numpy" && (given == nullptr || given->library != &kNumPy))
    return call.invalid(cat("it takes a NumPy array, but ", backticked(call[0].span), " is ",
                            given == nullptr ? describe(call[0].value) : "a tensor"));
  const bool may_share = call.name().starts_with("as") && call.name() != "ascontiguousarray";
  if (may_share && given != nullptr && given->library == &call.library() && given->rank() > 0 &&
      wanted.value_or(given->dtype) == given->dtype)
    return call[0].value;
  Tensor result = given != nullptr ? *given : TRY(pack(call, call.library(), call[0]));
  result.library = &call.library();
  result.layout.strides.clear();
  result = retyped(result, wanted.value_or(result.dtype));
  result.is_mutable_scalar = true;
  return result;
}

Result<Value> arange(const Call& call) {
  const std::string_view end = call.parameter(1);
  const bool has_both = call.has(end) && call.has("start");
  const std::array bounds = {has_both ? python_scalar(call["start"].value) : Size(0),
                             python_scalar(call[call.has(end) ? end : "start"].value),
                             call.has("step") ? python_scalar(call["step"].value) : Size(1)};
  const bool is_known = std::ranges::all_of(bounds, is_number);
  if (!is_known && !call.has("dtype")) return unmodelled();
  const bool is_whole = std::ranges::none_of(bounds, &Value::is<Real>);
  const DType type = TRY(call.dtype(
      "dtype", is_whole ? DType::kInt64 : traits_of(call.library()).default_float(call)));
  const auto step = real_value(bounds[2]);
  if (step == 0.0) return call.invalid("its step cannot be 0");
  const auto whole = [&](size_t i) {
    const auto real = real_value(bounds[i]);
    const bool is_integral = real && std::abs(*real) <= kMaxSize && std::floor(*real) == *real;
    return is_integral ? Size(static_cast<int64_t>(*real)) : bounds[i].integer().value_or(Size());
  };
  const int direction = step < 0.0 ? -1 : 1;
  const Size distance = (whole(1) - whole(0)) * direction;
  Size count = step ? call.sizes().ceil_divide(distance, whole(2) * direction) : Size();
  bool is_backwards = step && call.sizes().is_negative(distance);
  if (const auto [first, last] = std::pair(real_value(bounds[0]), real_value(bounds[1]));
      first && last && step) {
    const double steps = std::ceil((*last - *first) / *step);
    count = std::abs(steps) <= kMaxSize ? Size(static_cast<int64_t>(steps)) : Size();
    is_backwards = (*last - *first) * direction < 0;
  }
  if (is_backwards && is_torch(call)) return call.invalid("its step leads away from the end");
  if (is_bool(type) && count.value() > 2) return call.invalid("it cannot count in bools");
  Tensor result{.dtype = type,
                .shape = Dims{is_backwards ? Dim(0) : call.sizes().to_dim(count)},
                .history = {.is_range = true},
                .library = &call.library()};
  if (const Dim length = result.dims()[0];
      is_whole && takes::is_index(type) && length.known() && !length.exceeds(kMaxRank)) {
    result.contents.emplace();
    for (int64_t i = 0; i < length.size(); ++i) result.contents->push_back(whole(0) + whole(2) * i);
  }
  return result;
}

Result<Value> cast(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return retyped(x, TRY(call.dtype("dtype", std::nullopt)));
}

Result<Value> cast_by_name(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const std::string_view name = call.name() == "byte"   ? "uint8"
                                : call.name() == "char" ? "int8"
                                                        : call.name();
  Tensor result = retyped(x, traits_of(call.library()).dtype_named(name).value_or(x.dtype));
  result.is_variable = x.is_variable && result.dtype == x.dtype;
  return result;
}

// `x.to(…)` takes a device, a dtype or another tensor, in any order.
Result<Value> cast_to_any(const Call& call) {
  const auto* x = call.rest().empty() ? nullptr : call.rest()[0].value.as<Tensor>();
  if (x == nullptr) return unmodelled();
  Tensor result = retyped(*x, x->dtype);
  for (const Operand& argument : call.rest().subspan(1)) {
    const Value& value = argument.value;
    if (const auto* type = value.as<DType>()) result = retyped(*x, *type);
    if (const auto* other = value.as<Tensor>()) result = retyped(*x, other->dtype);
    if (argument.keyword == "memory_format") result.layout = {false};
    const auto* unknown = value.as<Unknown>();
    if (unknown == nullptr || is_beside_the_point(argument.keyword) ||
        argument.keyword == "memory_format")
      continue;
    if (argument.keyword == "dtype" || unknown->path.ends_with("dtype") || unknown->may_be_tensor)
      return unmodelled();
    if (value.cause() == nullptr || value.cause() != call.heap().gpu_availability)
      call.lose(Loss::kAssumption, cat(backticked(call.runtime.users_span_of(argument)),
                                       " is assumed to be a device."));
  }
  result.is_variable = x->is_variable && result.dtype == x->dtype;
  const auto target = result.is_variable ? target_of(call, call.rest()) : std::nullopt;
  result.may_be_moved_weight = target && *target != x->device;
  return result;
}

Result<Value> copy(const Call& call) {
  Tensor result = TRY(call.input());
  result.is_variable = result.is_variable && call.name() == "cpu";
  result.may_be_moved_weight = !result.device.is(Device::kCpu);
  if (call.name() == "clone" || call.name() == "copy") result.layout.strides.clear();
  if (call.name() == "numpy") result.library = &kNumPy;
  return result;
}

Result<Value> contiguous(const Call& call) {
  Tensor result = TRY(call.input());
  result.is_variable = result.is_variable && result.layout.is_contiguous;
  result.layout = {!call.has("memory_format")};
  return result;
}

Result<Value> count(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return x.shape ? call.sizes().product(x.dims()) : Size();
}

Result<Value> size(const Call& call) {
  // Every layer asks, so the plain case takes no copy of the tensor.
  const auto* given = call[0].value.as<Tensor>();
  const auto rank = given == nullptr ? 0 : std::ssize(given->dims());
  if (const auto axis = call[1].value.plain_integer(); axis && *axis >= -rank && *axis < rank)
    return call.sizes().to_size(given->dims()[(*axis + rank) % rank]);
  const TensorOperand x = TRY(call.input());
  if (!call.has("axis")) return call.runtime.get_attribute(call[0], "shape");
  const auto axis = TRY(call.size("axis")).value();
  if (!x.shape && axis && *axis < 0 && given != nullptr)
    return size_from_end(call, call[0].value, *axis);
  if (!x.shape || !axis) return Size();
  TRY(call.require_rank(x, 1));
  return call.sizes().to_size(x.dims()[TRY(call.axis_of(x, *axis))]);
}

}  // namespace tensorspec::check::arrays
