#include "check/catalogue.h"

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/interpreter/modules.h"
#include "check/library.h"

namespace tensorspec::check {
namespace {

constexpr Words kModulesInPython = {
    "tf",           "tf.math",      "tf.linalg",    "tf.random",
    "tf.nn",        "tf.image",     "keras.layers", "keras.losses",
    "keras.ops",    "keras.random", "keras.utils",  "torch",
    "torch.linalg", "torch.fft",    "torch.nn",     "torch.nn.functional",
    "numpy",        "numpy.linalg", "numpy.random", "einops"};

bool is_listed(std::string_view module) {
  return module == "builtins" || module == "einops" ||
         (library_of_module(module) && !module.ends_with("Tensor") && !module.ends_with("ndarray"));
}

// Empty for what is neither a function nor a class.
std::optional<std::vector<std::string>> parameters_of(const Value& value) {
  const Object* type = object_of(value, Object::kClass);
  const Value* constructor = type == nullptr ? &value : type->inherit("__init__");
  if (type != nullptr && constructor == nullptr) constructor = type->inherit("__new__");
  const Object* function =
      constructor == nullptr ? nullptr : object_of(*constructor, Object::kFunction);
  std::vector<std::string> names;
  if (function == nullptr) return type == nullptr ? std::nullopt : std::optional(names);
  for (const Node* parameter :
       check::parameters_of(*function->definition).subspan(type == nullptr ? 0 : 1)) {
    if (parameter->children[0] == nullptr || parameter->text == "**") continue;
    names.push_back(
        cat((*parameter)[0].text, parameter->children[2] != nullptr ? "?" : parameter->text));
  }
  return names;
}

}  // namespace

std::vector<Listed> catalogue() {
  std::vector<Listed> all;
  for (const Builtin& builtin : all_builtins()) {
    Listed entry{{}, {}, builtin.function.takes.description};
    for (const std::string_view module : builtin.function.modules) {
      if (is_listed(module)) entry.names.push_back(usual_spelling(module, builtin.name));
    }
    for (const std::string_view parameter : builtin.function.parameters) {
      if (!parameter.ends_with('!') && !parameter.ends_with('=') && parameter != "**")
        entry.parameters.emplace_back(parameter);
    }
    if (!entry.names.empty()) all.push_back(std::move(entry));
  }
  Report report;
  Interpreter interpreter(report);
  for (const std::string_view module : kModulesInPython) {
    for (const std::string_view name : public_names_in(module)) {
      const auto member = find_builtin(module, name) == nullptr
                              ? interpreter.own_member(module, name)
                              : std::nullopt;
      auto parameters = member ? parameters_of(*member) : std::nullopt;
      if (const Builtin* same = member ? member->builtin() : nullptr)
        parameters.emplace(same->function.parameters.begin(), same->function.parameters.end());
      if (parameters)
        all.push_back(
            {{usual_spelling(module, name)}, *std::move(parameters), takes::kAny.description});
    }
  }
  return all;
}

}  // namespace tensorspec::check
