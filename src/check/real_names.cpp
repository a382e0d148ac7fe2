#include "check/real_names.h"

#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"
#include "check/embedded.h"

namespace tensorspec::check {
namespace {

// Each line is an owner, a colon, and its names, with a space on each side of each.
std::string_view names_of(std::string_view owner) {
  const std::string_view all = embedded_file("real_names.txt");
  const size_t start = all.find(cat("\n", owner, ":"));
  if (start == std::string_view::npos) return {};
  const std::string_view line = all.substr(start + owner.size() + 2);
  return line.substr(0, line.find('\n'));
}

}  // namespace

bool really_has(std::string_view owner, std::string_view name) {
  const std::string_view names = names_of(owner);
  return names.empty() || name.starts_with('_') || names.contains(cat(" ", name, " "));
}

std::string nearest_real_name(std::string_view owner, std::string_view name) {
  Nearest nearest(name);
  for (std::string_view rest = names_of(owner); strip_prefix(rest, " ") && !rest.empty();) {
    const std::string_view each = rest.substr(0, rest.find(' '));
    nearest.consider(each);
    rest.remove_prefix(each.size());
  }
  return nearest.best();
}

}  // namespace tensorspec::check
