#pragma once

// The tables of functions that the libraries write in C++.

#include "check/rules/tensor_rules.h"

namespace tensorspec::check {

// A library makes one of these, as a constant, and that is all that tells the checker of it.
class Registration {
 public:
  // What the functions of a table work on.
  enum class Subject : uint8_t { kTensors, kPlainValues };

  // `library` is given if it has tensors of its own.
  explicit Registration(std::span<const Function> table, const Library* library = nullptr,
                        Subject subject = Subject::kTensors);
};

std::span<const Library* const> all_libraries();
// The library that a module such as "torch.nn" is part of; or null.
const Library* library_of_module(std::string_view module);

// Every row of every table, once under each of its names.
std::span<const Builtin> all_builtins();
// By its module or type; or null.
const Builtin* find_builtin(std::string_view owner, std::string_view name);
bool has_table(std::string_view module);

}  // namespace tensorspec::check
