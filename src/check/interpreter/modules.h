#pragma once

// Which modules the checker knows, and what they hold.

#include "check/call.h"

namespace tensorspec::check {

// A row of any library's table, by its module or type; or null.
const Builtin* find_builtin(std::string_view owner, std::string_view name);

// The module that a usual alias such as `tf` stands for, even with no import. Otherwise empty.
std::string_view module_of_alias(std::string_view name);
inline bool is_usual_alias(std::string_view name) { return !module_of_alias(name).empty(); }

// Whether a function that we don't model is known to leave its arguments alone, and to make no
// tensor.
bool is_harmless(std::string_view path);

}  // namespace tensorspec::check
