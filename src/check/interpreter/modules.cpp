#include "check/interpreter/modules.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "check/builtins/library.h"
#include "check/embedded.h"
#include "check/interpreter/interpreter.h"
#include "check/real_names.h"
#include "check/tensorflow/library.h"

namespace tensorspec::check {
namespace {

using Tables = std::map<std::pair<std::string_view, std::string_view>, Builtin>;

const Tables& tables() {
  static const Tables all = [] {
    Tables found;
    for (const bool is_pythons : {true, false}) {
      for (const Function& function :
           is_pythons ? builtins::functions() : tensorflow::functions()) {
        for (const std::string_view owner : function.modules)
          found.try_emplace({owner, function.name}, function, is_pythons);
      }
    }
    return found;
  }();
  return all;
}

bool has_table(std::string_view module) {
  const auto found = tables().lower_bound({module, ""});
  return found != tables().end() && found->first.first == module;
}

// The checker's own Python for a module, parsed once for all runs. Null if it has none.
const Node* source_of(std::string_view module) {
  static std::map<const char*, python::Tree> trees;
  const std::string_view source = embedded_file(cat(module, ".py"));
  return source.empty() ? nullptr : &trees.try_emplace(source.data(), source).first->second.root();
}

bool defines(const Node& statement, std::string_view name) {
  using enum Node::Kind;
  if (statement.is(kImport)) return std::ranges::contains(statement.children, name, &Node::text);
  return (statement.is(kFunction) || statement.is(kClass) || statement.is(kAssign)) &&
         statement[0].text == name;
}

}  // namespace

const Builtin* find_builtin(std::string_view owner, std::string_view name) {
  const auto found = tables().find({owner, name});
  return found == tables().end() ? nullptr : &found->second;
}

std::string_view module_of_alias(std::string_view name) {
  static constexpr auto kAliases =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"tf", "tensorflow"},
                                                                    {"torch", "torch"},
                                                                    {"nn", "torch.nn"},
                                                                    {"F", "torch.nn.functional"},
                                                                    {"np", "numpy"},
                                                                    {"keras", "keras"},
                                                                    {"layers", "keras.layers"},
                                                                    {"math", "math"}});
  for (const auto& [alias, module] : kAliases) {
    if (name == alias) return module;
  }
  return {};
}

bool is_harmless(std::string_view path) {
  return is_one_of(
      path.substr(0, path.find('.')),
      {"logging", "warnings", "time", "datetime", "os",         "sys",     "pathlib", "re",
       "json",    "typing",   "abc",  "pprint",   "matplotlib", "seaborn", "gc",      "display",
       "open",    "input",    "id",   "hash",     "repr",       "format"});
}

Value Interpreter::import_module(std::string_view name) {
  if (std::string_view rest = name; strip_prefix(rest, "tensorflow"))
    name = rest.empty() ? "tf" : *heap.text(cat("tf", rest)).text();
  if (const auto found = modules_.find(name); found != modules_.end()) return found->second;
  const Node* source = source_of(name);
  if (source == nullptr && !has_table(name)) return Unknown{name};
  Object* module = modules_[name] = heap.make(Object::Kind::kModule);
  module->name = name;
  module->definition = source;
  module->is_builtin = true;
  // What it defines is the same whichever way a branch goes, so nothing may undo it.
  module->born = UINT32_MAX;
  return module;
}

// Of our own Python, only the definitions that a program uses are run.
std::optional<Value> Interpreter::own_member(Object& module, std::string_view name) {
  if (const Builtin* builtin = find_builtin(module.name, name)) return builtin;
  if (module.find(name) == nullptr && module.definition != nullptr) {
    const Nodes statements = module.definition->children;
    const auto found =
        std::ranges::find_if(statements, [&](const Node* each) { return defines(*each, name); });
    if (found == statements.end()) return std::nullopt;
    Frame frame{&module, frame_};
    frame_ = &frame;
    std::ignore = execute(**found);
    frame_ = frame.caller;
  }
  return module.find(name) == nullptr ? std::nullopt : std::optional(*module.find(name));
}

Result<Value> Interpreter::module_member(Object& module, std::string_view name) {
  if (auto own = own_member(module, name)) return *std::move(own);
  Value inner = import_module(*heap.text(cat(module.name, ".", name)).text());
  if (inner.object() != nullptr) return inner;
  if (module.name == "tf" || module.name.starts_with("tf."))
    return tensorflow::module_member(site(), module.name, name);
  if (really_has(module.name, name)) return inner;
  return raise("AttributeError", ErrorCode::kMissingAttribute,
               cat("There is no ", backticked(cat(module.name, ".", name)), "."));
}

Status Interpreter::run_import(const Node& node) {
  for (const Node* alias : node.children) {
    const bool is_renamed = alias->children[0] != nullptr;
    const std::string_view top = alias->text.substr(0, alias->text.find('.'));
    Value imported = import_module(!node.text.empty() ? node.text : is_renamed ? alias->text : top);
    // It may not be installed.
    if (imported.is<Unknown>()) ++unknown_calls_;
    if (alias->text == "*") {
      heap.change(*frame_->scope).is_open = true;
      continue;
    }
    // What a module lacks as an attribute may still be a module below it.
    if (!node.text.empty())
      imported = get_attribute({imported, node.text}, alias->text).value_or(Unknown{alias->text});
    raised_.reset();
    bind(is_renamed ? (*alias)[0].text : top, imported);
  }
  return {};
}

}  // namespace tensorspec::check
