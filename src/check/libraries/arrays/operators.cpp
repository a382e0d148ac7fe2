// Operators, and changes in place.

#include <algorithm>

#include "check/libraries/arrays/devices.h"
#include "ops/align.h"

namespace tensorspec::check::arrays {

Result<Value> store(const Site& site, const Operand& target, const Tensor& result) {
  const TensorOperand x{*target.value.as<Tensor>(), target.span};
  const Node* operation = site.runtime.operation();
  const auto advise = [&]() -> std::string {
    if (operation == nullptr || !operation->is(Node::Kind::kUpdate))
      return "Make a new tensor instead.";
    const TensorOperand other{{}, (*operation)[1].span};
    const std::string code = cat(x.span, " = ", x.span, " ", operation->text, " ", other.grouped());
    return site.propose({operation->span, code, cat("Write ", suggested(code), ".")});
  };
  if (!traits_of(*x.library).can_store(result.dtype, x.dtype)) {
    return fail(
        ErrorCode::kDTypeMismatch,
        cat(x.statement(), ", so it cannot hold the ", name_of(result.dtype), " result in place."),
        advise());
  }
  if (const auto fit = ops::same_shape(std::array{x.shape, result.shape}); !fit) {
    site.clash(fit.error());
    return fail(ErrorCode::kShapeMismatch,
                cat(x.statement(), ", so it cannot hold the result of ", to_string(result.shape),
                    " in place."),
                advise());
  }
  if (result.needs_gradient && follows_devices(site))
    set_need_of_gradient(site, *target.value.as<Tensor>(), true);
  return site.heap().overwrite(target.value);
}

Result<Value> ArrayRules::unary_operator(const Site& site, std::string_view symbol,
                                         const Operand& operand) const {
  return placed_operator(
      site, {&operand, 1},
      TRY(Call::bind_operator(site, *traits.library, symbol, {&operand, 1})).run());
}

Result<Value> ArrayRules::binary_operator(const Site& site, std::string_view symbol,
                                          const Operand& left, const Operand& right) const {
  const std::array operands = {left, right};
  const auto is_no_array = [&](const Operand& x) {
    return x.value.is<None>() || x.value.is<Text>() ||
           (traits.library == &kTorch && x.value.object() != nullptr);
  };
  if ((symbol == "==" || symbol == "!=") && std::ranges::any_of(operands, is_no_array))
    return traits.library == &kTorch ? Value(Boolean{symbol == "!="}) : Unknown{};
  const auto holds_objects = [](const Operand& x) {
    return x.value.is<Tensor>() && may_hold_objects(*x.value.as<Tensor>());
  };
  if (std::ranges::any_of(operands, holds_objects) && std::ranges::any_of(operands, is_no_array))
    return unmodelled();
  if (symbol == "*" && left.value.as<Tensor>() != nullptr && left.value.as<Tensor>()->is_scalar() &&
      right.value.items() != nullptr)
    return unmodelled("a scalar times a list");
  return placed_operator(site, operands,
                         TRY(Call::bind_operator(site, *traits.library, symbol, operands)).run());
}

Result<Value> ArrayRules::update(const Site& site, std::string_view symbol, const Operand& tensor,
                                 const Operand& other) const {
  // A NumPy scalar cannot change, and PyTorch has no `@=`; both make a new value.
  const Tensor& x = *tensor.value.as<Tensor>();
  const bool rebinds =
      traits.library == &kNumPy
          ? (x.rank() == 0 && !x.is_mutable_scalar) ||
                (other.value.is<Tensor>() && other.value.as<Tensor>()->library != x.library)
          : symbol == "@";
  if (other.value.is<Unknown>() && !rebinds) return site.heap().overwrite(tensor.value);
  const Value result = TRY(site.runtime.operate(symbol, tensor, other));
  if (!rebinds) check_update(site, tensor, other);
  return rebinds || !result.is<Tensor>() ? result : store(site, tensor, *result.as<Tensor>());
}

}  // namespace tensorspec::check::arrays
