#pragma once

#include "check/call.h"

namespace tensorspec::check {

// What a library does with its tensors, besides the functions of its table.
class TensorLibrary {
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

 protected:
  ~TensorLibrary() = default;
};

const TensorLibrary& rules_of(Library library);
// The value is a tensor.
inline const TensorLibrary& rules_of(const Value& tensor) {
  return rules_of(tensor.as<Tensor>()->library);
}

// The library that a module such as "torch.nn" is part of.
std::optional<Library> library_of_module(std::string_view module);

// Every row of every table, once under each of its names.
std::span<const Builtin> all_builtins();
// By its module or type; or null.
const Builtin* find_builtin(std::string_view owner, std::string_view name);
bool has_table(std::string_view module);

}  // namespace tensorspec::check
