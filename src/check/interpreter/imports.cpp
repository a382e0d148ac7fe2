// Importing the project's modules and installed ones. Our models of libraries are in models.cpp.

#include <algorithm>

#include "base/limits.h"
#include "base/nearest.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

// Our own helpers, such as `_layers`, are not what a user means by that name.
bool has_model(std::string_view name) {
  const std::string own = own_name_of(name);
  return !name.starts_with('_') && (model_of(own) != nullptr || has_table(own));
}

// Null for one of our models, and for what is no module.
Object* source_module(const Value& value) {
  Object* module = object_of(value, Object::kModule);
  return module == nullptr || module->is_modelled() ? nullptr : module;
}

}  // namespace

std::vector<std::string> Interpreter::folders_in(const Value& list) {
  std::vector<std::string> folders;
  if (list.object() == nullptr || !list.object()->is_sequence()) return folders;
  for (const Value& item : list.object()->contents.values) {
    std::string folder = item.text() ? script.find(workspace, *item.text()) : "";
    if (!folder.empty()) folders.push_back(std::move(folder));
  }
  return folders;
}

Result<Value> Interpreter::load(const ModulePlace& place, std::string_view name) {
  const std::string& path = place.file.empty() ? place.folders[0] : place.file;
  if (const auto found = loaded_.find(path); found != loaded_.end()) return found->second;
  const File* file = place.file.empty() ? nullptr : workspace.file_at(path);
  if (file == nullptr && !place.file.empty()) {
    const Loss* cause =
        site().lose(Loss::kSkipped, cat("The module ", backticked(name), " cannot be read."));
    // It may work on tensors.
    report.notes.insert(cause);
    return Value().because(cause);
  }
  Object& module = file == nullptr ? *heap.make(Object::kModule) : make_module(*file, name);
  module.name = name;
  loaded_[path] = &module;
  if (!place.folders.empty()) {
    Contents folders;
    for (const std::string& folder : place.folders) folders.values.push_back(heap.text(folder));
    heap.set(module, "__path__", heap.make(Object::kList, std::move(folders)));
  }
  if (file == nullptr) {
    // It may only share its name with a package that is installed, as a folder of data often does.
    doubtful_modules_.insert(&module);
    return &module;
  }
  // What the module does with unknown code is no reason to think that importing it fails.
  const size_t unknown_calls = unknown_calls_;
  TRY(take_step(span_));
  heap.spend(file->text().size() / 256);
  ++depth_;
  const Status status = run_module(module);
  --depth_;
  unknown_calls_ = unknown_calls;
  TRY(status);
  return &module;
}

// Python's order is `sys.path` and then what is installed, where our model wins over the source. A
// folder with no __init__.py comes last.
Result<Value> Interpreter::import_top_module(std::string_view name) {
  if (const auto found = imported_.find(name); found != imported_.end()) return found->second;
  const bool is_standard = is_listed_under("standard", name);
  const bool is_compiled_in = is_one_of(name, {"builtins", "itertools", "math", "sys", "time"});
  const std::vector<std::string> first =
      has_imported("sys") ? folders_in(own_member("sys", "path").value_or(Value()))
                          : std::vector{script.first_folder};
  ModulePlace place = is_compiled_in ? ModulePlace() : find_module(workspace, first, name);
  const File* importer = span_.file();
  // A module is seldom run from its own folder if it shares a name with what it imports.
  if (importer != nullptr && place.file == importer->path() && (is_standard || has_model(name)))
    place = {};
  if (place.file.empty() && (is_standard || has_model(name)))
    return imported_[name] = model_module(name);

  const ModulePlace other = find_module(workspace, script.other_folders, name);
  const auto is_rival = [&](const std::string& folder) {
    const std::string file = find_module(workspace, {&folder, 1}, name).file;
    return !file.empty() && file != place.file;
  };
  const bool is_doubtful = std::ranges::any_of(script.other_folders, is_rival);
  if (place.file.empty() && !other.file.empty()) place = other;
  if (place.file.empty() && !is_harmless(name)) {
    if (ModulePlace installed = find_installed(workspace, name); installed.exists())
      place = std::move(installed);
  }
  if (place.file.empty())
    place.folders.insert(place.folders.end(), other.folders.begin(), other.folders.end());
  if (!place.exists()) return Unknown{name};
  const Value module = TRY(load(place, name));
  if (is_doubtful) doubtful_modules_.insert(module.object());
  return imported_[name] = module;
}

Result<std::optional<Value>> Interpreter::import_below(Object& package, std::string_view name) {
  const Value* folders = package.find("__path__");
  const ModulePlace place =
      folders == nullptr ? ModulePlace() : find_module(workspace, folders_in(*folders), name);
  if (!place.exists()) return std::nullopt;
  const bool is_first = !loaded_.contains(place.file.empty() ? place.folders[0] : place.file);
  Value module = TRY(load(place, heap.text(cat(package.name, ".", name)).text().value_or("")));
  // Later imports must not hide a function that the package has given the same name.
  if (is_first || package.find(name) == nullptr) heap.set(package, name, module);
  return module;
}

Result<Value> Interpreter::import_module(std::string_view name) {
  const auto parts = parts_of(name, '.');
  if (parts.empty() || std::ssize(parts) > kMaxNesting || name.contains('/')) return Unknown{};
  Value module = TRY(import_top_module(parts[0]));
  if (module.object() != nullptr && module.object()->is_modelled()) return model_module(name);
  for (const std::string_view part : std::span(parts).subspan(1)) {
    Object* package = source_module(module);
    // One that is unknown may say why.
    if (package == nullptr && module.is<Unknown>() && module.as<Unknown>()->path.contains(' '))
      break;
    module = (package == nullptr ? std::nullopt : TRY(import_below(*package, part)))
                 .value_or(Unknown{name});
  }
  return module;
}

Result<Value> Interpreter::import_package_in(std::string_view folder) {
  const ModulePlace place = package_in(workspace, folder);
  if (!place.exists()) return Unknown{};
  const std::string_view above = parent_of(folder);
  const bool is_inner = above != folder && !package_in(workspace, above).file.empty();
  Object* outer = is_inner ? source_module(TRY(import_package_in(above))) : nullptr;
  if (outer != nullptr) {
    const auto inner = TRY(import_below(*outer, *heap.text(cat(last_name_of(folder))).text()));
    if (inner) return *inner;
  }
  return load(place, *heap.text(module_name_at(workspace, folder)).text());
}

// It goes by folders, so it also works in a file that is run as a script.
Result<Value> Interpreter::import_relative(std::string_view name) {
  const std::string_view written = name;
  if (workspace.settings.root.empty()) return Unknown{written};
  std::string_view folder = running_module().definition->span.file()->path();
  while (strip_prefix(name, ".")) folder = parent_of(folder);
  Value module = TRY(import_package_in(folder));
  for (const std::string_view part : parts_of(name, '.')) {
    Object* package = source_module(module);
    module = (package == nullptr ? std::nullopt : TRY(import_below(*package, part)))
                 .value_or(Unknown{written});
  }
  return module;
}

Result<Value> Interpreter::member_of_module(Object& module, std::string_view name) {
  if (const Value* own = module.find(name)) return *own;
  if (name == "__dict__") return call(helper("_Attributes"), std::array{Operand{&module}});
  for (Object* starred : starred_models_[&module]) {
    if (auto member = own_member(*starred, name)) return *std::move(member);
  }
  if (auto below = TRY(import_below(module, name))) return *std::move(below);
  if (const Value* fallback = module.find("__getattr__"))
    return call({*fallback}, std::array{Operand{Text{name}}});
  if (module.contents.is_open || doubtful_modules_.contains(&module) || name.starts_with("__") ||
      !module.is_in_project())
    return site().unknown_at(cat(module.name, ".", name));
  Nearest nearest(name);
  for (const std::string_view other : module.contents.names) nearest.consider(other);
  return raise("AttributeError", ErrorCode::kMissingAttribute,
               cat("The module ", backticked(module.name), " has no ", backticked(name), "."),
               nearest.suggestion());
}

Status Interpreter::import_all(const Value& module) {
  Object* from = source_module(module);
  Object& into = running_module();
  // A model leaves out much that the real module has.
  if (from == nullptr || from->contents.is_open || doubtful_modules_.contains(from))
    heap.change(into).is_open = true;
  if (from == nullptr) {
    if (module.object() != nullptr) starred_models_[&into].push_back(module.object());
    return {};
  }
  const Value* listed = from->find("__all__");
  const bool is_listed = listed != nullptr && listed->items() != nullptr &&
                         std::ranges::all_of(*listed->items(), [](const Value& each) {
                           return each.text().has_value();
                         });
  std::vector<std::string_view> names;
  if (is_listed) {
    for (const Value& each : *listed->items()) names.push_back(*each.text());
  } else {
    std::ranges::copy_if(from->contents.names, std::back_inserter(names),
                         [](std::string_view name) { return !name.starts_with('_'); });
    for (Object* starred : std::vector(starred_models_[from])) {
      if (!std::ranges::contains(starred_models_[&into], starred))
        starred_models_[&into].push_back(starred);
    }
  }
  heap.spend(names.size());
  for (const std::string_view name : names)
    bind(name, try_attribute({module}, name).value_or(Value()));
  return {};
}

Result<Value> Interpreter::import_member(const Operand& module, const Node& alias) {
  // Our own Python imports lazily, perhaps while it gathers advice for an error.
  auto outer = std::exchange(raised_, std::nullopt);
  Result<Value> member = get_attribute(module, alias.text);
  const bool is_missing = !member && member.error().code != ErrorCode::kRaised &&
                          (!raised_ || raised_->span.file() == nullptr);
  if (!member && !is_missing) return member;
  raised_ = std::move(outer);
  if (member) return member;
  // What a model lacks as an attribute may still be a module below it.
  const Object* from = module.value.object();
  if (from != nullptr && from->is_modelled() &&
      (from->name != module.span.text() || !is_upper(alias.text[0])))
    return Unknown{alias.text};
  // `from . import x` may name a module that is compiled or generated, and so is not at hand.
  if (module.span.text().ends_with('.')) return Unknown{alias.text};
  const Error& error = member.error();
  return settle(raise("ImportError", error.code, error.message, error.help), alias.span);
}

Status Interpreter::run_import(const Node& node) {
  const bool is_in_model = frame_->scope->is_modelled();
  const Span outer = std::exchange(span_, is_in_users_code() ? node.span : span_);
  const auto import = [&](std::string_view name) -> Result<Value> {
    if (is_in_model) return model_module(name);
    Value module = TRY(name.starts_with('.') ? import_relative(name) : import_module(name));
    // It may not be installed.
    if (module.is<Unknown>()) ++unknown_calls_;
    return module;
  };
  const auto import_one = [&](const Node& alias) -> Status {
    const bool is_renamed = alias.children[0] != nullptr;
    Value value = TRY(import(node.text.empty() ? alias.text : node.text));
    if (alias.text == "*") return import_all(value);
    if (!node.text.empty()) value = TRY(import_member({value, Span::words(node.text)}, alias));
    if (node.text.empty() && !is_renamed && alias.text.contains('.'))
      value = TRY(import(top_of(alias.text)));
    bind(is_renamed ? alias[0].text : top_of(alias.text), std::move(value));
    return {};
  };
  Status status;
  for (size_t i = 0; i < node.children.size() && status; ++i) status = import_one(node[i]);
  span_ = outer;
  return status;
}

}  // namespace tensorspec::check
