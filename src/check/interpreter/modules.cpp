#include "check/interpreter/modules.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/library.h"
#include "check/library_files.h"
#include "check/real_names.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

struct Definition {
  const Node* statement;
  // For a name that comes by `from a import *`, that module.
  std::string_view module;
};
using Definitions = std::unordered_map<std::string_view, Definition>;

const Definitions& definitions_in(const Node& source) {
  static std::map<const Node*, Definitions> all;
  const auto [entry, is_new] = all.try_emplace(&source);
  Definitions& found = entry->second;
  for (const Node* statement : is_new ? source.children : Nodes()) {
    if (statement->is(kFunction) || statement->is(kClass))
      found[(*statement)[0].text] = {statement};
    for (size_t i = 0; statement->is(kAssign) && i + 1 < statement->children.size(); ++i)
      found[(*statement)[i].text] = {statement};
    for (const Node* alias : statement->is(kImport) ? statement->children : Nodes()) {
      if (alias->text != "*") {
        found[alias->children[0] == nullptr ? alias->text : (*alias)[0].text] = {statement};
        continue;
      }
      for (const auto& [name, theirs] : definitions_in(*source_of(statement->text))) {
        if (!theirs.statement->is(kImport) || !theirs.module.empty())
          found.try_emplace(name, statement, statement->text);
      }
    }
  }
  return found;
}

}  // namespace

const Node* source_of(std::string_view module) {
  static std::map<const char*, python::Tree> trees;
  std::string path = module == "tf" || module.starts_with("tf.")
                         ? cat("tensorflow", module.substr(2))
                         : cat(module);
  std::ranges::replace(path, '.', '/');
  for (const std::string& file :
       {cat("builtins/", path, ".py"), cat(path, ".py"), cat(path, "/__init__.py")}) {
    const std::string_view source = library_file(file);
    if (!source.empty()) return &trees.try_emplace(source.data(), source).first->second.root();
  }
  return nullptr;
}

std::set<std::string_view> public_names_in(std::string_view module) {
  const bool is_recorded = !real_names_of(module).empty();
  std::set<std::string_view> names;
  for (const auto& [name, definition] : definitions_in(*source_of(module))) {
    const bool is_own = !definition.statement->is(kImport) || !definition.module.empty();
    if (!name.starts_with('_') && (is_recorded ? really_has(module, name) : is_own))
      names.insert(name);
  }
  return names;
}

Library library_of_program(const python::Tree& program) {
  bool uses_torch = false;
  bool uses_numpy = false;
  for (const Node& node : program.nodes()) {
    std::string_view module = node.is(kImport) || node.is(kAlias) ? node.text : "";
    // A variable called `layers` is as often a list as Keras's module.
    if (node.is(kAttribute) && node[0].is(kName) &&
        (node[0].text != "layers" || (!node.text.empty() && is_upper(node.text[0]))))
      module = module_of_alias(node[0].text);
    module = module.substr(0, module.find('.'));
    if (module == "tensorflow" || module == "keras") return Library::kTensorFlow;
    uses_torch = uses_torch || module == "torch";
    uses_numpy = uses_numpy || module == "numpy";
  }
  return uses_torch ? Library::kTorch : uses_numpy ? Library::kNumPy : Library::kTensorFlow;
}

bool picks_another_backend(const python::Tree& program) {
  return std::ranges::any_of(program.root().children, [](const Node* statement) {
    return statement->is(kAssign) && (*statement)[0].span.contains("KERAS_BACKEND") &&
           !statement->children.back()->span.contains("tensorflow");
  });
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
                                                                    {"einops", "einops"},
                                                                    {"math", "math"}});
  for (const auto& [alias, module] : kAliases) {
    if (name == alias) return module;
  }
  return {};
}

bool is_harmless(std::string_view path) {
  static constexpr Words kQuietParts = {"torch.optim",
                                        "torch.cuda.",
                                        "torch.backends",
                                        "torch.mps",
                                        "torch.save",
                                        "torch.device",
                                        "torch.manual_seed",
                                        "torch.Generator",
                                        "torch.set_",
                                        "torch.use_",
                                        "torch.amp.Grad",
                                        "torch.nn.utils.clip_grad",
                                        "torch.utils.tensorboard",
                                        "torch.autograd.set_",
                                        "numpy.save",
                                        "numpy.random.seed",
                                        "numpy.set_",
                                        "numpy.seterr",
                                        "numpy.testing",
                                        "torch.testing",
                                        "torchvision.utils.",
                                        "keras.callbacks",
                                        "keras.constraints",
                                        "keras.metrics",
                                        "keras.optimizers",
                                        "keras.regularizers",
                                        "keras.backend.clear_session",
                                        "keras.random.SeedGenerator",
                                        "keras.utils.plot_model",
                                        "keras.utils.set_random_seed",
                                        "tf.__version__",
                                        "tf.config",
                                        "tf.Graph",
                                        "tf.no_op",
                                        "tf.group",
                                        "tf.control_dependencies",
                                        "tf.compat.v1.variable_scope",
                                        "keras.backend.name_scope",
                                        "tf.debugging",
                                        "tf.summary",
                                        "tf.print",
                                        "tf.name_scope",
                                        "tf.device",
                                        "tf.random.set_seed",
                                        "tf.train",
                                        "tf.compat.v1.train",
                                        "tf.compat.v1.summary",
                                        "sklearn.metrics"};
  return std::ranges::any_of(kQuietParts, [&](auto part) { return path.starts_with(part); }) ||
         is_one_of(
             path.substr(0, path.find('.')),
             {"logging", "warnings",     "time",      "datetime", "os",     "sys",        "pathlib",
              "re",      "json",         "typing",    "abc",      "pprint", "matplotlib", "seaborn",
              "gc",      "display",      "open",      "input",    "id",     "hash",       "repr",
              "format",  "torchsummary", "torchinfo", "wandb"});
}

Value Interpreter::import_module(std::string_view name) {
  if (name == "tensorflow" || name.starts_with("tensorflow."))
    name = *heap.text(cat("tf", name.substr(std::size("tensorflow") - 1))).text();
  if (const auto found = modules_.find(name); found != modules_.end()) return found->second;
  if (name == "keras" && program_ != nullptr && picks_another_backend(*program_))
    return Unknown{"Keras on another backend than TensorFlow"};
  if (name.starts_with("keras.") && import_module("keras").is<Unknown>())
    return import_module("keras");
  const Node* source = source_of(name);
  if (source == nullptr && !has_table(name)) {
    const size_t dot = name.rfind('.');
    const bool is_inside = dot != std::string_view::npos && name.size() < 80;
    Object* outer = is_inside ? import_module(name.substr(0, dot)).object() : nullptr;
    if (outer == nullptr) return Unknown{name};
    // One of our modules may stand in for another, as `keras` does for `tf.keras`.
    const auto member = own_member(*outer, name.substr(dot + 1));
    if (member && object_of(*member, Object::kModule) != nullptr) return *member;
    return outer->name == name.substr(0, dot)
               ? Unknown{name}
               : import_module(*heap.text(cat(outer->name, name.substr(dot))).text());
  }
  Object* module = modules_[name] = heap.make(Object::kModule);
  module->name = name;
  module->definition = source;
  module->is_builtin = true;
  // A module's definitions don't depend on any branch, so undoing a branch must leave them.
  module->born = UINT32_MAX;
  return module;
}

// Of our own Python, only the definitions that a program uses are run.
std::optional<Value> Interpreter::own_member(Object& module, std::string_view name) {
  if (const Value* known = module.find(name)) return *known;
  if (const Builtin* builtin = find_builtin(module.name, name)) return builtin;
  if (module.definition == nullptr) return std::nullopt;
  const Definitions& definitions = definitions_in(*module.definition);
  const auto found = definitions.find(name);
  if (found == definitions.end()) return std::nullopt;
  const auto [statement, home] = found->second;
  if (!home.empty()) {
    heap.set(module, found->first, own_member(home, name).value_or(Value()));
  } else {
    Frame frame{&module, frame_};
    frame_ = &frame;
    std::ignore = execute(*statement);
    frame_ = frame.caller;
  }
  return module.find(name) == nullptr ? std::nullopt : std::optional(*module.find(name));
}

std::optional<Value> Interpreter::own_member(std::string_view module, std::string_view name) {
  Object* found = import_module(module).object();
  return found == nullptr ? std::nullopt : own_member(*found, name);
}

Result<Value> Interpreter::module_member(Object& module, std::string_view name) {
  if (auto own = own_member(module, name)) return *std::move(own);
  Value inner = import_module(*heap.text(cat(module.name, ".", name)).text());
  const auto library = library_of_module(module.name);
  if (inner.object() == nullptr && library)
    inner = TRY(rules_of(*library).module_member(site(), module.name, name));
  if (const auto fallback =
          inner.is<Unknown>() ? own_member(module, "__getattr__") : std::nullopt) {
    const Value found = TRY(call({*fallback}, std::array{Operand{Text{name}, name}}));
    if (!found.is<None>()) inner = found;
  }
  if (!library && inner.object() == nullptr && !really_has(module.name, name))
    return raise("AttributeError", ErrorCode::kMissingAttribute,
                 cat("There is no ", backticked(cat(module.name, ".", name)), "."));
  heap.set(module, name, inner);
  return inner;
}

Status Interpreter::run_import(const Node& node) {
  for (const Node* alias : node.children) {
    const bool is_renamed = alias->children[0] != nullptr;
    const std::string_view top = alias->text.substr(0, alias->text.find('.'));
    const std::string_view name = !node.text.empty() ? node.text : is_renamed ? alias->text : top;
    // Our own helpers, such as `_layers`, are not what a user means by that name.
    Value imported =
        is_in_users_code() && name.starts_with('_') ? Unknown{name} : import_module(name);
    // It may not be installed.
    if (imported.is<Unknown>()) ++unknown_calls_;
    if (alias->text == "*") {
      heap.change(*frame_->scope).is_open = true;
      if (Object* module = imported.object()) starred_modules_.push_back(module);
      continue;
    }
    const Object* module = imported.object();
    if (!node.text.empty()) {
      auto member = get_attribute({imported, node.text}, alias->text);
      // What a module lacks as an attribute may still be a module below it.
      const bool is_surely_missing =
          !member && module != nullptr && module->name == node.text && is_upper(alias->text[0]);
      if (is_surely_missing)
        member =
            raise("ImportError", member.error().code, member.error().message, member.error().help);
      imported = is_surely_missing ? TRY(settle(member, alias->span))
                                   : member.value_or(Unknown{alias->text});
    }
    // Our own Python imports lazily, perhaps while it gathers advice for an error.
    if (is_in_users_code()) raised_.reset();
    bind(is_renamed ? (*alias)[0].text : top, imported);
  }
  return {};
}

}  // namespace tensorspec::check
