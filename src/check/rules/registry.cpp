#include "check/rules/registry.h"

#include <map>

#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

struct Registry {
  // By each table's first module, since registrations come in no fixed order.
  std::multimap<std::string_view, std::pair<std::span<const Function>, Registration::Subject>>
      tables;
  std::vector<const Library*> libraries;
};

Registry& registry() {
  static Registry all;
  return all;
}

using Index = std::map<std::pair<std::string_view, std::string_view>, const Builtin*>;

const Index& index() {
  static const Index all = [] {
    Index found;
    for (const Builtin& builtin : all_builtins()) {
      for (const std::string_view owner : builtin.function.modules)
        found.try_emplace({owner, builtin.name}, &builtin);
    }
    return found;
  }();
  return all;
}

}  // namespace

Registration::Registration(std::span<const Function> table, const Library* library,
                           Subject subject) {
  registry().tables.emplace(*table[0].modules.begin(), std::pair(table, subject));
  if (library != nullptr) registry().libraries.push_back(library);
}

std::span<const Library* const> all_libraries() { return registry().libraries; }

const Library* library_of_module(std::string_view module) {
  for (const Library* library : all_libraries()) {
    if (library->module == top_of(module)) return library;
  }
  return nullptr;
}

std::span<const Builtin> all_builtins() {
  static const std::vector<Builtin> all = [] {
    std::vector<Builtin> found;
    for (const auto& [module, table] : registry().tables) {
      for (const Function& function : table.first) {
        const std::string_view home = *function.modules.begin();
        const bool works_on_tensors = table.second == Registration::Subject::kTensors;
        // The other private modules run layers and functions.
        const bool is_rule = works_on_tensors && (!home.starts_with('_') || home == "_tensors");
        for (const std::string_view name : function.names)
          found.push_back({function, name, library_of_module(home), works_on_tensors, is_rule});
      }
    }
    return found;
  }();
  return all;
}

const Builtin* find_builtin(std::string_view owner, std::string_view name) {
  const auto found = index().find({owner, name});
  return found == index().end() ? nullptr : found->second;
}

bool has_table(std::string_view module) {
  const auto found = index().lower_bound({module, ""});
  return found != index().end() && found->first.first == module;
}

}  // namespace tensorspec::check
