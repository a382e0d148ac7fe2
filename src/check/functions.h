#pragma once

#include <span>
#include <string_view>

#include "check/call.h"

namespace tensorspec::check {

std::span<const Function> all_functions();

// `module` is "tf", a submodule such as "nn", or empty for Python's own. Null if there is none.
const Function* find_function(std::string_view module, std::string_view name);

// The function that an operator such as "+" stands for.
const Function& function_of(std::string_view symbol);

Result<Value> call(const Site& site, const Operand& callee, std::span<const Operand> arguments);

}  // namespace tensorspec::check
