#include <cmath>

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/libraries/builtins/library.h"
#include "check/rules/broadcasting.h"
#include "check/rules/history.h"
#include "check/values/numbers.h"

namespace tensorspec::check::arrays {
namespace {

DType numeric_of(const Call& call, DType type) {
  return is_bool(type) ? traits_of(call.library()).bools_as_numbers : type;
}

Result<Value> map(const Call& call, DType (*dtype_of)(const Call&, DType)) {
  const TensorOperand x = TRY(call.input());
  Tensor result = x.as(dtype_of(call, x.dtype));
  result.history = x.history;
  result.history.is_squared = call.name() == "square";
  const Value number = python_scalar(x.is_scalar() ? Tensor(x) : Value());
  if (!is_number(number) || is_bool(result.dtype)) return result;
  // Sizes are often worked out so, as in `int(np.ceil(n / 2))`.
  if (number.is<Size>() && is_one_of(call.name(), {"floor", "ceil", "round"}))
    return holding(result, number);
  const double real = builtins::real_function_at(call.name(), real_value(number).value_or(NAN));
  return std::isnan(real) ? result : holding(result, Real{real});
}

// Follows arithmetic on sizes, as in `np.array(x.shape) // 2`.
void fold(const Call& call, const Element& x, const Element& y, Tensor& result) {
  const std::string_view symbol = call.function().symbol;
  if (symbol.empty()) return;
  if (result.is_scalar()) {
    const auto number =
        number_operator(call.sizes(), symbol, python_scalar(Tensor(x)), python_scalar(Tensor(y)));
    if (number) result = holding(std::move(result), *number);
  } else if (takes::is_index(result.dtype) && x.contents && y.contents && !x.contents->empty() &&
             !y.contents->empty() && (x.shape == y.shape || x.is_scalar() || y.is_scalar())) {
    result.contents.emplace(std::max(x.contents->size(), y.contents->size()));
    call.heap().spend(result.contents->size() / 4);
    for (size_t i = 0; i < result.contents->size(); ++i) {
      (*result.contents)[i] =
          integer_arithmetic(call.sizes(), symbol, (*x.contents)[i % x.contents->size()],
                             (*y.contents)[i % y.contents->size()]);
    }
  }
}

Result<Value> combine(const Call& call, DType (*dtype_of)(const Call&, DType)) {
  const std::array elements = {TRY(element_of(call, call[0])), TRY(element_of(call, call[1]))};
  const DType type = TRY(promote(call, elements));
  if (!call.function().takes.has(type)) {
    const Element& blamed = elements[elements[0].dtype == type || elements[1].is_number ? 0 : 1];
    TRY(call.require_dtype({blamed.with(type, blamed.shape), blamed.span}, call.function().takes));
  }
  Tensor result = TRY(broadcast_operands(call, std::array{call[0], call[1]},
                                         std::array<TensorOperand, 2>{elements[0], elements[1]}));
  result.dtype = dtype_of(call, type);
  result.history.is_squared = is_squaring(call.function().symbol, call[0].value, call[1].value);
  if (!call.has("alpha") && !call.has("rounding_mode"))
    fold(call, elements[0], elements[1], result);
  return result;
}

DType same_of(const Call& /*call*/, DType type) { return type; }
DType bool_of(const Call& /*call*/, DType /*type*/) { return DType::kBool; }
DType inexact_of(const Call& call, DType type) {
  return traits_of(call.library()).inexact_of(call, type);
}

}  // namespace

Result<Value> unary(const Call& call) { return map(call, same_of); }
Result<Value> unary_inexact(const Call& call) { return map(call, inexact_of); }
Result<Value> unary_test(const Call& call) { return map(call, bool_of); }
Result<Value> unary_numeric(const Call& call) { return map(call, numeric_of); }
Result<Value> unary_real(const Call& call) {
  return map(call, [](const Call&, DType type) { return real_of(type); });
}

Result<Value> binary(const Call& call) { return combine(call, same_of); }
Result<Value> binary_numeric(const Call& call) { return combine(call, numeric_of); }
Result<Value> binary_inexact(const Call& call) { return combine(call, inexact_of); }
Result<Value> comparison(const Call& call) { return combine(call, bool_of); }

// PyTorch refuses a bool on either side, even where it would be promoted.
Result<Value> subtract(const Call& call) {
  for (const size_t side : {0, 1}) {
    const Element element = TRY(element_of(call, call[side]));
    if (!is_bool(element.dtype)) continue;
    return fail(ErrorCode::kDTypeMismatch,
                cat(call.title(), " does not take bools, but ", element.statement(), "."),
                element.is_number ? ""
                                  : cat(call.propose(cast_of(element, DType::kFloat32)),
                                        " To invert a mask, use `~`."));
  }
  return binary(call);
}

Result<Value> divide(const Call& call) {
  if (call.has("rounding_mode")) {
    TRY(call.choice("rounding_mode", {"floor", "trunc"}));
    return binary(call);
  }
  return combine(call, [](const Call& dividing, DType type) {
    return is_inexact(type) ? type : traits_of(dividing.library()).default_float(dividing);
  });
}

Result<Value> where(const Call& call) {
  const TensorOperand condition = TRY(call.input());
  const std::array elements = {TRY(element_of(call, call[1])), TRY(element_of(call, call[2]))};
  Tensor result =
      TRY(broadcast_operands(call, std::array{call[0], call[1], call[2]},
                             std::array<TensorOperand, 3>{condition, elements[0], elements[1]}));
  result.dtype = TRY(promote(call, elements));
  return result;
}

}  // namespace tensorspec::check::arrays
