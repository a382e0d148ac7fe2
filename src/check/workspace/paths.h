#pragma once

// Absolute paths, written with "/".

#include <string>
#include <string_view>

namespace tensorspec::check {

// With no "." or ".." left in it. A `path` that is absolute stands by itself.
std::string resolve_path(std::string_view folder, std::string_view path);
// The parent of "/" is "/".
std::string_view parent_of(std::string_view path);
std::string_view last_name_of(std::string_view path);
// Also true of the folder itself.
bool lies_in(std::string_view path, std::string_view folder);

}  // namespace tensorspec::check
