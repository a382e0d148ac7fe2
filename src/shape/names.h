#pragma once

// What may be the name of a size. The build gives these lists to the wrapper too.

#include <array>
#include <string_view>

namespace tensorspec {

inline constexpr auto kWordsForUnknown =
    std::to_array<std::string_view>({"?", "??", "_", "-1", "-1L", "None", "none", "NONE", "null",
                                     "Null", "NULL", "nil", "undefined", "unknown", "dynamic"});

inline constexpr auto kWordsForValues = std::to_array<std::string_view>(
    {"NaN", "nan", "inf", "Infinity", "True", "true", "False", "false"});

}  // namespace tensorspec
