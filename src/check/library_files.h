#pragma once

// The .py and .txt files under src/check. The host hands them over, so that a change to one of them
// needs no compiling.

#include <string>
#include <string_view>

namespace tensorspec::check {

// Call it once, before the first check. The archive is each file's path and then its text, with a
// NUL after each. scripts/lib/library.js writes it.
void provide_library_files(std::string archive);

// By its path from src/check. Empty if there is none.
std::string_view library_file(std::string_view path);

}  // namespace tensorspec::check
