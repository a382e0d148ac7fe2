// The few functions of Python's own that turn up in shape arithmetic.

#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "check/ops/ops.h"
#include "check/python_numbers.h"

namespace tensorspec::check::ops {

Result<Value> length(const Call& call) {
  const Value& value = call[0].value;
  if (const auto* items = value.items()) return Size(static_cast<int64_t>(items->size()));
  const auto* tensor = value.as<Tensor>();
  if (tensor != nullptr && tensor->rank() > 0 && !tensor->dims()[0].unknown())
    return call.sizes().to_size(tensor->dims()[0]);
  return call.invalid(cat(describe(value), " has no known length"));
}

Result<Value> as_list(const Call& call) {
  const auto* items = call[0].value.items();
  if (items == nullptr)
    return call.invalid(cat("it takes a list or a shape, not ", describe(call[0].value)));
  return make_sequence(Sequence::Kind::kList, *items);
}

Result<Value> as_number(const Call& call) {
  const Value& value = call[0].value;
  const bool wants_float = call.function().name == std::string_view("float");
  // As in float("-inf").
  if (wants_float && value.is<Text>()) return Real{};
  if (!is_number(value)) return call.invalid(cat("it takes a number, not ", describe(value)));
  const auto real = real_value(value);
  if (wants_float) return Real{real};
  if (const auto integer = value.integer()) return *integer;
  return real && std::abs(*real) <= kMaxSize ? Size(static_cast<int64_t>(*real)) : Size();
}

Result<Value> print(const Call& /*call*/) { return None{}; }

}  // namespace tensorspec::check::ops
