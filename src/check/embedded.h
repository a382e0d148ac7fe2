#pragma once

#include <string_view>

namespace tensorspec::check {

// A .py or .txt file under src/check, by its path from there. Empty if there is none. CMake writes
// the definition.
std::string_view embedded_file(std::string_view name);

}  // namespace tensorspec::check
