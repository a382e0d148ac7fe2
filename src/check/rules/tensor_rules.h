#pragma once

#include "check/rules/call.h"

namespace tensorspec::check {

// One of a library's functions, in C++ or in our Python.
struct Callee {
  std::string_view module;
  std::string_view name;
  const Operand& function;
};

// What a library does with its tensors, besides the functions of its table.
class TensorRules {
 public:
  // A tensor, or what the library's functions accept as one. It must have the dtype, if one is
  // given.
  [[nodiscard]] virtual Result<Tensor> convert(const Site& site, const Operand& operand,
                                               std::optional<DType> dtype) const = 0;

  [[nodiscard]] virtual Result<Value> unary_operator(const Site& site, std::string_view symbol,
                                                     const Operand& operand) const = 0;
  // One of the operands is a tensor.
  [[nodiscard]] virtual Result<Value> binary_operator(const Site& site, std::string_view symbol,
                                                      const Operand& left,
                                                      const Operand& right) const = 0;
  // `tensor += other`, whose symbol is "+".
  [[nodiscard]] virtual Result<Value> update(const Site& site, std::string_view symbol,
                                             const Operand& tensor, const Operand& other) const = 0;

  [[nodiscard]] virtual Result<Value> subscript(const Site& site, const Operand& tensor,
                                                const Operand& index) const = 0;
  [[nodiscard]] virtual Status assign_item(const Site& site, const Operand& tensor,
                                           const Operand& index, const Operand& value) const = 0;

  // These two are unknown if we don't model them, and an error if the real library lacks them.
  [[nodiscard]] virtual Result<Value> attribute(const Site& site, const Operand& tensor,
                                                std::string_view name) const = 0;
  // For a name that is neither in the table nor in the library's Python.
  [[nodiscard]] virtual Result<Value> module_member(const Site& site, std::string_view module,
                                                    std::string_view name) const = 0;

  // False if the library does nothing special with that attribute.
  [[nodiscard]] virtual Result<bool> set_attribute(const Site& /*site*/, const Operand& /*tensor*/,
                                                   std::string_view /*name*/,
                                                   const Value& /*value*/) const {
    return false;
  }
  // For a library that wraps each size of a shape in an object. Empty if that has no such
  // attribute.
  [[nodiscard]] virtual std::optional<Value> attribute_of_size(const Site& /*site*/,
                                                               const Value& /*size*/,
                                                               std::string_view /*name*/) const {
    return std::nullopt;
  }

  // Each call of one of its functions is made through this, by `run`.
  [[nodiscard]] virtual Result<Value> watch(const Site& /*site*/, const Callee& /*callee*/,
                                            Operands /*arguments*/,
                                            Callback<Result<Value>()> run) const {
    return run();
  }

  // `type` is the name of a class that we model.
  [[nodiscard]] virtual std::optional<bool> is_instance(const Tensor& /*tensor*/,
                                                        std::string_view /*type*/) const {
    return false;
  }
  [[nodiscard]] virtual Value type_of(const Site& /*site*/, const Tensor& /*tensor*/) const {
    return Unknown{};
  }

 protected:
  ~TensorRules() = default;
};

// The value is a tensor.
inline const TensorRules& rules_of(const Value& tensor) {
  return tensor.as<Tensor>()->library->rules;
}

}  // namespace tensorspec::check
