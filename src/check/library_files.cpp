#include "check/library_files.h"

#include <map>
#include <utility>

namespace tensorspec::check {
namespace {

struct LibraryFiles {
  std::string archive;
  std::map<std::string_view, std::string_view> by_path;
};

LibraryFiles& library_files() {
  static LibraryFiles files;
  return files;
}

std::string_view take_field(std::string_view& rest) {
  const std::string_view field = rest.substr(0, rest.find('\0'));
  rest.remove_prefix(field.size() + 1);
  return field;
}

}  // namespace

void provide_library_files(std::string archive) {
  LibraryFiles& files = library_files();
  files.archive = std::move(archive);
  for (std::string_view rest = files.archive; !rest.empty();) {
    const std::string_view path = take_field(rest);
    files.by_path[path] = take_field(rest);
  }
}

std::string_view library_file(std::string_view path) {
  const auto& by_path = library_files().by_path;
  const auto found = by_path.find(path);
  return found == by_path.end() ? std::string_view() : found->second;
}

}  // namespace tensorspec::check
