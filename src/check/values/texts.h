#pragma once

// Values as Python writes them.

#include "check/values/heap.h"

namespace tensorspec::check {

// "int", "list"; empty for a value of no built-in type.
std::string_view type_name_of(const Value& value);
// What `str` gives, if that is known.
std::optional<std::string> text_of(const Value& value);
// `pattern % given`. Only the plain conversions are followed.
Value format_with_percent(Heap& heap, const Value& pattern, const Value& given);

}  // namespace tensorspec::check
