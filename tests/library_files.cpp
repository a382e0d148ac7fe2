// Gives a native test the checker's Python, as the wrapper does in the package.

#include "check/workspace/library_files.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace tensorspec::check {

std::string list_library_files() {
  std::string list;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LIBRARIES))
    list += entry.path().lexically_relative(LIBRARIES).generic_string() + "\n";
  return list;
}

std::string read_library_file(std::string_view path) {
  return (std::ostringstream() << std::ifstream(std::filesystem::path(LIBRARIES) / path).rdbuf())
      .str();
}

}  // namespace tensorspec::check
