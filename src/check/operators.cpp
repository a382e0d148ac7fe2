// Python's operators. On tensors, each is a function of the table, bar two quirks of TensorFlow's.

#include "check/operators.h"

#include "base/limits.h"
#include "base/text.h"
#include "broadcast/mismatch.h"
#include "check/functions.h"
#include "check/ops/elementwise.h"
#include "check/python_numbers.h"

namespace tensorspec::check {
namespace {

using Pair = std::array<Operand, 2>;

Result<Value> apply(const Site& site, const Function& function, std::span<const Operand> operands) {
  return function.rule(TRY(Call::bind(site, function, operands)));
}

Result<Call> bind_operator(const Site& site, std::string_view symbol, const Pair& operands) {
  Call call = TRY(Call::bind(site, function_of(symbol), operands));
  call.set_operator();
  return call;
}

bool is_bool_tensor(const Operand& operand) {
  return operand.value.is<Tensor>() && is_bool(operand.value.as<Tensor>()->dtype);
}

// `*` takes a bool tensor against anything, and gives bool.
Result<Value> multiply_by_bool(const Site& site, const Pair& operands) {
  const bool mask_is_first = is_bool_tensor(operands[0]);
  const TensorOperand left{
      TRY(to_tensor(operands[0],
                    operands[0].value.is<Tensor>() ? std::nullopt : std::optional(DType::kBool))),
      operands[0].span};
  const TensorOperand right{TRY(to_tensor(operands[1])), operands[1].span};
  Tensor result = TRY(broadcast_operands(site, operands, std::array{left, right}));
  result.dtype = DType::kBool;
  const auto& [mask, other] = mask_is_first ? std::tie(left, right) : std::tie(right, left);
  if (!is_bool(other.dtype)) {
    result.history.is_bool_by_accident = true;
    site.warn("times-bool",
              cat(backticked(site.span), " is bool, not ", name_of(other.dtype),
                  ": multiplying by a bool tensor gives bool."),
              advise_cast(mask, mask.span, other.dtype), operands);
  }
  return result;
}

// `==` and `!=` never fail on shapes: if they don't broadcast, the answer is one bool.
Result<Value> compare_loosely(const Site& site, std::string_view symbol, const Pair& operands) {
  const Call call = TRY(bind_operator(site, symbol, operands));
  const auto [x, y] = TRY(matching_pair(call, operands[0], operands[1]));
  const size_t rank = x.shape && y.shape ? std::max(x.rank(), y.rank()) : 0;
  for (size_t axis = 0; axis < rank; ++axis) {
    const Dim a = padded_dim(x.dims(), rank, axis);
    const Dim b = padded_dim(y.dims(), rank, axis);
    // Whether they will broadcast is not known yet, so neither is the rank.
    if (a.unknown() != b.unknown() && !a.is(1) && !b.is(1) && !a.named() && !b.named()) {
      if (const auto shapes = std::array{x.shape, y.shape}; broadcast_shapes(shapes))
        TRY(call.function().rule(call));
      return Tensor{DType::kBool, Shape()};
    }
    if (broadcast_dim(a, b)) continue;
    site.warn(
        "incomparable-shapes",
        cat(backticked(site.span), " is a single ", symbol == "==" ? "False" : "True",
            ", because the shapes do not broadcast: ", x.statement(), " and ", y.statement(), "."),
        "tf.equal and tf.not_equal report this as an error.", operands);
    return Tensor{DType::kBool, Dims()};
  }
  return call.function().rule(call);
}

Result<Value> tensor_operator(const Site& site, std::string_view symbol, Pair operands) {
  const bool is_equality = symbol == "==" || symbol == "!=";
  if (is_equality && (operands[0].value.is<None>() || operands[1].value.is<None>()))
    return Boolean{symbol == "!="};
  if (is_equality) return compare_loosely(site, symbol, operands);
  if (symbol == "*" && (is_bool_tensor(operands[0]) || is_bool_tensor(operands[1])))
    return multiply_by_bool(site, operands);
  return function_of(symbol).rule(TRY(bind_operator(site, symbol, operands)));
}

Result<Value> repeat(const Sequence& list, const Size& times) {
  const auto count = times.value();
  if (!count)
    return fail(ErrorCode::kUnsupported, "A list can be repeated only a plain number of times.");
  if (*count > static_cast<int64_t>(kMaxItems / list.weight)) {
    return fail(ErrorCode::kLimitExceeded,
                cat("This list is over the limit of ", kMaxItems, " items."));
  }
  std::vector<Value> items;
  for (int64_t i = 0; i < *count; ++i)
    items.insert(items.end(), list.items->begin(), list.items->end());
  return make_sequence(list.kind, std::move(items));
}

Failure not_for(std::string_view symbol, std::span<const Operand> operands) {
  const auto state = [](const Operand& x) {
    return cat(backticked(x.span), " is ", describe(x.value));
  };
  const bool has_none = operands.front().value.is<None>() || operands.back().value.is<None>();
  return fail(
      has_none ? ErrorCode::kUnknownDimension : ErrorCode::kInvalidArgument,
      cat(backticked(symbol), " does not apply here: ", join(operands, " and ", state), "."),
      has_none ? kNoneAdvice : "");
}

}  // namespace

Result<Value> unary_operator(const Site& site, std::string_view symbol, const Operand& operand) {
  if (is_number(operand.value)) {
    if (symbol == "~" && operand.value.is<Real>()) return not_for(symbol, {&operand, 1});
    return number_operator(site.sizes(), symbol == "+" ? "+" : "-", Size(symbol == "~" ? -1 : 0),
                           operand.value);
  }
  if (!operand.value.is<Tensor>() || symbol == "+") return not_for(symbol, {&operand, 1});
  return apply(site, symbol == "-" ? *find_function("tf", "negative") : function_of(symbol),
               {&operand, 1});
}

Result<Value> binary_operator(const Site& site, std::string_view symbol, const Operand& left,
                              const Operand& right) {
  const Value& a = left.value;
  const Value& b = right.value;
  if (a.is<Tensor>() || b.is<Tensor>()) return tensor_operator(site, symbol, {left, right});
  if (is_number(a) && is_number(b)) return number_operator(site.sizes(), symbol, a, b);
  if (symbol == "+" && a.items() != nullptr && b.items() != nullptr) {
    std::vector<Value> items = *a.items();
    items.insert(items.end(), b.items()->begin(), b.items()->end());
    return make_sequence(std::max(a.as<Sequence>()->kind, b.as<Sequence>()->kind),
                         std::move(items));
  }
  if (symbol == "*" && a.items() != nullptr && b.is<Size>())
    return repeat(*a.as<Sequence>(), *b.as<Size>());
  if (symbol == "*" && b.items() != nullptr && a.is<Size>())
    return repeat(*b.as<Sequence>(), *a.as<Size>());
  if (symbol == "==" || symbol == "!=" || (a.is<Text>() && b.is<Text>())) {
    return fail(ErrorCode::kUnsupported,
                cat(backticked(symbol), " is not supported on ", describe(a), "."));
  }
  return not_for(symbol, Pair{left, right});
}

}  // namespace tensorspec::check
