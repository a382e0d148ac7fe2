#include "check/workspace/paths.h"

#include <algorithm>

#include "base/text.h"

namespace tensorspec::check {

std::string resolve_path(std::string_view folder, std::string_view path) {
  std::string resolved;
  const std::string whole = path.starts_with('/') ? cat(path) : cat(folder, "/", path);
  for (const std::string_view part : parts_of(whole, '/')) {
    if (part == "..") resolved.resize(resolved.empty() ? 0 : resolved.rfind('/'));
    if (part != ".." && part != ".") resolved += cat("/", part);
  }
  return resolved.empty() ? "/" : resolved;
}

std::string_view parent_of(std::string_view path) {
  return path.substr(0, std::max<size_t>(path.rfind('/'), 1));
}

std::string_view last_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool lies_in(std::string_view path, std::string_view folder) {
  return strip_prefix(path, folder) && (path.empty() || path[0] == '/' || folder == "/");
}

}  // namespace tensorspec::check
