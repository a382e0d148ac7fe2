#pragma once

#include <string_view>

#include "check/site.h"

namespace tensorspec::check {

Result<Value> unary_operator(const Site& site, std::string_view symbol, const Operand& operand);
Result<Value> binary_operator(const Site& site, std::string_view symbol, const Operand& left,
                              const Operand& right);

}  // namespace tensorspec::check
