#pragma once

// The .py and .txt files under src/check/libraries. The program that links the checker defines
// these two, so a change to such a file needs no compiling, and a file is handed over only when it
// is used.

#include <string>
#include <string_view>

namespace tensorspec::check {

// Their paths from that folder, one on each line.
std::string list_library_files();
std::string read_library_file(std::string_view path);

}  // namespace tensorspec::check
