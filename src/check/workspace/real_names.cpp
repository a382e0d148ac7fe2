#include "check/workspace/real_names.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/nearest.h"
#include "base/text.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {

std::span<const std::string_view> real_names_of(std::string_view owner) {
  // Each owner's line, and its names once they have been asked for.
  static std::map<std::string_view, std::pair<std::string_view, std::vector<std::string_view>>>
      lines = [] {
        decltype(lines) found;
        for (const auto& [package, each, words] : entries_in("real_names.txt"))
          found[each].first = words;
        return found;
      }();
  const auto found = lines.find(owner);
  if (found == lines.end()) return {};
  auto& [line, names] = found->second;
  if (names.empty()) names = parts_of(line, ' ');
  return names;
}

bool really_has(std::string_view owner, std::string_view name) {
  const auto names = real_names_of(owner);
  const auto after_private = std::ranges::lower_bound(names, "a");
  const bool lists_private = after_private != names.begin() && after_private[-1].starts_with('_');
  return names.empty() || name.starts_with(lists_private ? "__" : "_") ||
         std::ranges::binary_search(names, name);
}

std::string nearest_real_name(std::string_view owner, std::string_view name) {
  Nearest nearest(name);
  for (const std::string_view each : real_names_of(owner)) nearest.consider(each);
  return nearest.best();
}

}  // namespace tensorspec::check
