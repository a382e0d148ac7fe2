#include "check/catalogue.h"

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/workspace/definitions.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check {
namespace {

bool is_listed(std::string_view module) {
  return is_listed_under("catalogue", module) ||
         (library_of_module(module) != nullptr && !module.ends_with("Tensor") &&
          !module.ends_with("ndarray"));
}

// What our own Python defines of that module.
std::set<std::string_view> public_names_in(std::string_view module) {
  const bool is_recorded = !real_names_of(module).empty();
  std::set<std::string_view> names;
  for (const auto& [name, definition] : definitions_in(*model_of(module))) {
    if (!name.starts_with('_') &&
        (is_recorded ? really_has(module, name) : !definition.is_imported_by_name()))
      names.insert(name);
  }
  return names;
}

// One that is not modelled still has its place.
std::vector<std::string> parameters_of(const Function& row) {
  std::vector<std::string> names;
  for (const std::string_view written : row.parameters) {
    if (written.ends_with('=') || written == "**") continue;
    std::ranges::replace(names.emplace_back(written), '!', '?');
  }
  return names;
}

// Empty for what is neither a function nor a class.
std::optional<std::vector<std::string>> parameters_of(const Value& value) {
  if (const Builtin* builtin = value.builtin()) return parameters_of(builtin->function);
  const Object* wrapper = object_of(value, Object::kFunction);
  if (const Value* wrapped = wrapper == nullptr ? nullptr : wrapper->find("__wrapped__"))
    return parameters_of(*wrapped);
  const Object* type = object_of(value, Object::kClass);
  const Value* constructor = type == nullptr ? &value : type->inherit("__init__");
  if (type != nullptr && constructor == nullptr) constructor = type->inherit("__new__");
  const Object* function =
      constructor == nullptr ? nullptr : object_of(*constructor, Object::kFunction);
  std::vector<std::string> names;
  if (function == nullptr) return type == nullptr ? std::nullopt : std::optional(names);
  for (const Node* parameter :
       python::parameters_of(*function->definition).subspan(type == nullptr ? 0 : 1)) {
    if (parameter->text == "**") continue;
    names.push_back(cat(parameter->children[0] == nullptr ? "" : (*parameter)[0].text,
                        parameter->children[2] != nullptr ? "?" : parameter->text));
  }
  return names;
}

}  // namespace

std::vector<Listed> catalogue(Host& host) {
  std::vector<Listed> all;
  for (const Builtin& builtin : all_builtins()) {
    Listed entry{{}, parameters_of(builtin.function), builtin.function.takes.description};
    for (const std::string_view module : builtin.function.modules) {
      if (is_listed(module)) entry.names.push_back(usual_spelling(module, builtin.name));
    }
    if (!entry.names.empty()) all.push_back(std::move(entry));
  }
  Workspace workspace(host, {});
  const Script script(workspace, workspace.add("", ""));
  Report report;
  Interpreter interpreter(workspace, script, report);
  for (const std::string_view module : words_under("catalogue")) {
    if (module == "builtins") continue;
    for (const std::string_view name : public_names_in(module)) {
      const auto member = find_builtin(module, name) == nullptr
                              ? interpreter.own_member(module, name)
                              : std::nullopt;
      auto parameters = member ? parameters_of(*member) : std::nullopt;
      if (parameters)
        all.push_back(
            {{usual_spelling(module, name)}, *std::move(parameters), takes::kAny.description});
    }
  }
  return all;
}

}  // namespace tensorspec::check
