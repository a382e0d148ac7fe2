// Each operator is a function of the table, bar two quirks of TensorFlow's.

#include "base/text.h"
#include "broadcast/mismatch.h"
#include "check/libraries/keras/library.h"
#include "check/libraries/tensorflow/elementwise.h"
#include "check/libraries/tensorflow/library.h"

namespace tensorspec::check {
namespace {

using Pair = std::array<Operand, 2>;

Result<Call> bind_operator(const Site& site, std::string_view symbol, const Pair& operands) {
  return Call::bind_operator(site, kTensorFlow, symbol, operands);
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
    site.warn(WarningCode::kTimesBool,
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
        TRY(call.run());
      return tensor_of(DType::kBool, Shape());
    }
    if (broadcast_dim(a, b)) continue;
    site.warn(
        WarningCode::kIncomparableShapes,
        cat(backticked(site.span), " is a single ", symbol == "==" ? "False" : "True",
            ", because the shapes do not broadcast: ", x.statement(), " and ", y.statement(), "."),
        "tf.equal and tf.not_equal report this as an error.", operands);
    return tensor_of(DType::kBool, Dims());
  }
  return call.run();
}

}  // namespace

Result<Tensor> tensorflow::TensorFlow::convert(const Site& site, const Operand& operand,
                                               std::optional<DType> dtype) const {
  if (operand.value.is<Unknown>())
    return site.runtime.need_tensor(operand.value, kTensorFlow, Need::kArray);
  return to_tensor(operand, dtype);
}

Result<Value> tensorflow::TensorFlow::update(const Site& site, std::string_view symbol,
                                             const Operand& tensor, const Operand& other) const {
  if (!tensor.value.as<Tensor>()->is_variable) return site.runtime.operate(symbol, tensor, other);
  return fail(
      ErrorCode::kInvalidArgument,
      cat(backticked(tensor.span), " is a tf.Variable, which does not take ", symbol, "=."),
      cat("To make a new tensor, write ", tensor.span, " = ", tensor.span, " ", symbol, " …"));
}

Result<Value> tensorflow::TensorFlow::binary_operator(const Site& site, std::string_view symbol,
                                                      const Operand& left,
                                                      const Operand& right) const {
  const Pair operands = {left, right};
  const bool is_equality = symbol == "==" || symbol == "!=";
  if (is_equality && (left.value.is<None>() || right.value.is<None>()))
    return Boolean{symbol == "!="};
  if (is_equality) return compare_loosely(site, symbol, operands);
  if (symbol == "*" && (is_bool_tensor(left) || is_bool_tensor(right)))
    return multiply_by_bool(site, operands);
  return TRY(bind_operator(site, symbol, operands)).run();
}

Result<Value> tensorflow::TensorFlow::unary_operator(const Site& site, std::string_view symbol,
                                                     const Operand& operand) const {
  if (symbol == "+")
    return fail(ErrorCode::kInvalidArgument, "`+` needs two operands, if one is a tensor.");
  return TRY(Call::bind_operator(site, kTensorFlow, symbol, {&operand, 1})).run();
}

Result<Value> tensorflow::TensorFlow::watch(const Site& site, const Callee& callee,
                                            Operands arguments,
                                            Callback<Result<Value>()> run) const {
  return keras::makes_layer_of_function(site, arguments)
             ? keras::call_as_layer(site, callee.function, arguments)
             : run();
}

}  // namespace tensorspec::check
