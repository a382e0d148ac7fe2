#include "check/workspace/fragments.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"
#include "python/targets.h"

namespace tensorspec::check {
namespace {

using python::Node;
using enum Node::Kind;
using Names = std::set<std::string_view>;

// The names that a file uses and never binds, each with the attributes that it takes of them.
using FreeNames = std::map<std::string_view, Names>;

// What one package would make of a fragment.
struct Reading {
  BareNames names;
  bool is_framework = false;
  // Whether the fragment uses the framework by name, as in `nn.Linear`.
  bool is_named = false;
};

void forget_target(const Node* target, FreeNames& names) {
  for (const std::string_view name : python::names_bound_by(target)) names.erase(name);
}

FreeNames free_names_in(const python::File& file) {
  FreeNames names;
  for (const Node& node : file.nodes()) {
    if (node.is(kName)) names.try_emplace(node.text);
    if (node.is(kAttribute) && node[0].is(kName)) names[node[0].text].insert(node.text);
  }
  for (const Node& node : file.nodes()) {
    for (size_t i = 0; node.is(kAssign) && i + 1 < node.children.size(); ++i)
      forget_target(node.children[i], names);
    if (std::ranges::contains(std::array{kFunction, kClass, kParameter, kFor, kAnnotated, kNamed},
                              node.kind))
      forget_target(node.children[0], names);
    if (node.is(kWithItem)) forget_target(node.children[1], names);
  }
  return names;
}

// A word such as `K` or `datasets` is as often the user's own data, which has other attributes.
bool is_used_as_module(const FreeNames& free, std::string_view name, std::string_view module) {
  const auto found = free.find(name);
  return found != free.end() && std::ranges::any_of(found->second, [&](std::string_view each) {
           return really_has(own_name_of(module), each);
         });
}

// The words are a module and then its names, where "*" is every class and "-Name" an exception.
void add_members(std::span<const std::string_view> words, const FreeNames& free, BareNames& names) {
  const std::string_view module = words[0];
  const auto lists = [&](std::string_view word) {
    return std::ranges::contains(words.subspan(1), word);
  };
  for (const auto& [name, attributes] : free) {
    const bool is_class = name[0] >= 'A' && name[0] <= 'Z';
    if (lists(name) ||
        (is_class && lists("*") && really_has(module, name) && !lists(cat("-", name))))
      names.try_emplace(name, cat(module, ".", name));
  }
}

void read_entry(const Entry& entry, const FreeNames& free, Reading& reading) {
  const std::vector<std::string_view> words = parts_of(entry.words, ' ');
  if (entry.key == "bare_names") return add_members(words, free, reading.names);
  for (const std::string_view word : words) {
    if (entry.key == "framework") {
      reading.is_framework = true;
      reading.is_named = reading.is_named || is_used_as_module(free, word, meaning_of_alias(word));
    } else if (const auto [name, module] = sides_of(word); is_used_as_module(free, name, module)) {
      reading.names.try_emplace(free.find(name)->first, module);
    }
  }
}

}  // namespace

BareNames bare_names_in(const python::File& file) {
  if (std::ranges::contains(file.nodes(), kImport, &Node::kind)) return {};
  static const std::vector<Entry> entries = entries_in("package.txt");
  const FreeNames free = free_names_in(file);
  std::map<std::string_view, Reading> readings;
  for (const Entry& entry : entries) {
    if (is_one_of(entry.key, {"framework", "bare_modules", "bare_names"}))
      read_entry(entry, free, readings[entry.package]);
  }
  // Frameworks share names such as `Sequential`. The first that fits best has them.
  const auto best = std::ranges::max_element(readings, {}, [](const auto& each) {
    return std::tuple(each.second.is_framework, each.second.is_named, each.second.names.size());
  });
  if (best == readings.end()) return {};
  BareNames names = best->second.names;
  for (auto& [package, reading] : readings) {
    if (!reading.is_framework || reading.is_named) names.merge(reading.names);
  }
  return names;
}

}  // namespace tensorspec::check
