#pragma once

#include <optional>
#include <string_view>

#include "notation/dialects.h"

namespace tensorspec {

// Any ecosystem's spelling, with whatever its `repr` puts around it. A dialect settles a spelling
// that has two meanings; one with a single meaning is read whatever the dialect.
Result<DataType> parse_dtype(std::string_view text, std::optional<Dialect> dialect);

Result<DataType> dtype_from_number(int number, std::optional<Dialect> dialect);

// Whether some ecosystem calls a dtype this. It is quick, for scanning text.
bool names_a_dtype(std::string_view text);

}  // namespace tensorspec
