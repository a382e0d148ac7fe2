#pragma once

// What the interpreter needs of TensorFlow.

#include "check/call.h"

namespace tensorspec::check::tensorflow {

std::span<const Function> functions();
// Null if a tensor has no such operator.
const Function* function_of(std::string_view symbol);

// One of the operands is a tensor.
Result<Value> unary_operator(const Site& site, std::string_view symbol, const Operand& operand);
Result<Value> binary_operator(const Site& site, std::string_view symbol, const Operand& left,
                              const Operand& right);
Result<Value> subscript(const Site& site, const Operand& object, const Operand& index);

// What a module such as "tf.nn" has besides its functions. It is unknown if we don't model it, and
// an error if TensorFlow lacks it.
Result<Value> module_member(const Site& site, std::string_view module, std::string_view name);
Result<Value> tensor_attribute(const Site& site, const Tensor& tensor, std::string_view name);

}  // namespace tensorspec::check::tensorflow
