#pragma once

// Python's own numbers. An int may be a formula of named sizes, and a float may be unknown.

#include <optional>
#include <string_view>

#include "check/values/object.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::check {

// Empty if that depends on what we don't know.
std::optional<bool> equal_numbers(const Value& a, const Value& b);

bool is_number(const Value& value);
// An eager library's scalar, as `item` gives it. Any other value stays as it is.
Value python_scalar(const Value& value);
std::optional<double> real_value(const Value& value);

// `+ - * // % **` on integers; unknown for any other operator.
Size integer_arithmetic(SizeTable& sizes, std::string_view symbol, const Size& a, const Size& b);

Size length_of_range(SizeTable& sizes, const Object& range);

// Both values are numbers.
Result<Value> number_operator(SizeTable& sizes, std::string_view symbol, const Value& a,
                              const Value& b);

}  // namespace tensorspec::check
