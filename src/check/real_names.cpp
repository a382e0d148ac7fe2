#include "check/real_names.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/nearest.h"
#include "base/text.h"
#include "check/library_files.h"

namespace tensorspec::check {

using Names = std::vector<std::string_view>;

// Each line is an owner, a colon, and its names in order, with a space on each side of each.
std::span<const std::string_view> real_names_of(std::string_view owner) {
  static std::map<std::string_view, std::pair<std::string_view, Names>> lines = [] {
    decltype(lines) found;
    for (std::string_view rest = library_file("real_names.txt"); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(line.size() + 1);
      if (const size_t colon = line.find(':'); colon != std::string_view::npos)
        found[line.substr(0, colon)].first = line.substr(colon + 1);
    }
    return found;
  }();
  const auto found = lines.find(owner);
  if (found == lines.end()) return {};
  auto& [unread, names] = found->second;
  while (strip_prefix(unread, " ") && !unread.empty()) {
    names.push_back(unread.substr(0, unread.find(' ')));
    unread.remove_prefix(names.back().size());
  }
  return names;
}

bool really_has(std::string_view owner, std::string_view name) {
  const auto names = real_names_of(owner);
  return names.empty() || name.starts_with('_') || std::ranges::binary_search(names, name);
}

std::string nearest_real_name(std::string_view owner, std::string_view name) {
  Nearest nearest(name);
  for (const std::string_view each : real_names_of(owner)) nearest.consider(each);
  return nearest.best();
}

}  // namespace tensorspec::check
