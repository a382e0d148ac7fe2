#pragma once

#include "check/libraries/tensorflow/convert.h"
#include "check/rules/registry.h"

namespace tensorspec::check::tensorflow {

// A tf.TensorShape.
Result<Value> shape_holding(const Site& site, Items sizes);
// `x.shape`, as a sequence of that kind.
Result<Value> static_shape(const Site& site, const Tensor& tensor, Object::Kind kind);

class TensorFlow final : public TensorRules {
 public:
  // operators.cpp
  [[nodiscard]] Result<Tensor> convert(const Site& site, const Operand& operand,
                                       std::optional<DType> dtype) const override;
  [[nodiscard]] Result<Value> unary_operator(const Site& site, std::string_view symbol,
                                             const Operand& operand) const override;
  [[nodiscard]] Result<Value> binary_operator(const Site& site, std::string_view symbol,
                                              const Operand& left,
                                              const Operand& right) const override;
  [[nodiscard]] Result<Value> update(const Site& site, std::string_view symbol,
                                     const Operand& tensor, const Operand& other) const override;
  [[nodiscard]] Result<Value> watch(const Site& site, const Callee& callee, Operands arguments,
                                    Callback<Result<Value>()> run) const override;
  // subscript.cpp
  [[nodiscard]] Result<Value> subscript(const Site& site, const Operand& object,
                                        const Operand& index) const override;
  [[nodiscard]] Status assign_item(const Site& site, const Operand& tensor, const Operand& index,
                                   const Operand& value) const override;
  // attributes.cpp
  [[nodiscard]] Result<Value> attribute(const Site& site, const Operand& owner,
                                        std::string_view name) const override;
  [[nodiscard]] Result<Value> module_member(const Site& site, std::string_view module,
                                            std::string_view name) const override;
  [[nodiscard]] std::optional<Value> attribute_of_size(const Site& site, const Value& size,
                                                       std::string_view name) const override;
};

}  // namespace tensorspec::check::tensorflow
