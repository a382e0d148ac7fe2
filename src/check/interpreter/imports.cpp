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
    // A package may hand its own to unknown code, which would make us forget a list.
    const auto kind = module.is_in_project() ? Object::kList : Object::kTuple;
    heap.set(module, "__path__", heap.make(kind, std::move(folders)));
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
  const auto run = [&] { return run_module(module).transform([&] { return Value(&module); }); };
  const bool defers_imports = !module.is_in_project() && large_packages_.contains(top_of(name));
  if (defers_imports) deferred_[&module];
  ++depth_;
  Result<Value> result = defers_imports ? as_at_import(module, run) : run();
  --depth_;
  if (defers_imports) drop_fallbacks(module);
  unknown_calls_ = unknown_calls;
  return result;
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
  // Our model of a package that has stand-ins is for where it is not installed.
  const bool is_followed =
      !stand_ins_for(name).empty() && find_installed(workspace, name).place.exists();
  if (place.file.empty() && !is_followed && (is_standard || has_model(name)))
    return imported_[name] = model_module(name);

  const ModulePlace other = find_module(workspace, script.other_folders, name);
  const auto is_rival = [&](const std::string& folder) {
    const std::string file = find_module(workspace, {&folder, 1}, name).file;
    return !file.empty() && file != place.file;
  };
  const bool is_doubtful = std::ranges::any_of(script.other_folders, is_rival);
  if (place.file.empty() && !other.file.empty()) place = other;
  if (place.file.empty() && !is_harmless(name)) {
    auto [installed, is_large] = find_installed(workspace, name);
    if (installed.exists()) place = std::move(installed);
    if (is_large) large_packages_.insert(name);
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
  if (!deferred_.contains(&package) && (is_first || package.find(name) == nullptr))
    heap.set(package, name, module);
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
    if (auto member = member_for_star(*starred, name)) return *std::move(member);
  }
  if (auto ours = stand_in(module, name)) return *std::move(ours);
  if (auto imported = deferred_member(module, name)) return *std::move(imported);
  auto below = TRY(import_below(module, name));
  // `from .vgg import *` hides the module `vgg` only if that has a `vgg` of its own.
  const Object* inner = below ? source_module(*below) : nullptr;
  if (below && (inner == nullptr || inner->find(name) == nullptr)) return *below;
  if (auto found = starred_member(module, name).or_else([&] { return below; }))
    return *std::move(found);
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

std::optional<Value> Interpreter::member_for_star(Object& module, std::string_view name) {
  if (module.is_modelled()) return own_member(module, name);
  if (const Value* own = module.find(name)) return *own;
  return deferred_member(module, name).or_else([&] { return starred_member(module, name); });
}

Status Interpreter::import_all(const Value& module) {
  Object* from = source_module(module);
  Object& into = running_module();
  // A model leaves out much that the real module has.
  if (from == nullptr || from->contents.is_open || doubtful_modules_.contains(from) ||
      deferred_.contains(from))
    heap.change(into).is_open = true;
  if (from == nullptr || deferred_.contains(from)) {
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

Result<Value> Interpreter::import_named(std::string_view name) {
  if (frame_->scope->is_modelled()) return model_module(name);
  Value module = TRY(name.starts_with('.') ? import_relative(name) : import_module(name));
  if (!module.is<Unknown>()) return module;
  // A package that asks what else is installed can be told, since its neighbours are at hand.
  const std::string_view top = top_of(name);
  if (!is_in_users_code() && catchers_ > 0 && !top.empty() && !is_listed_under("standard", top) &&
      !has_model(top) && !find_module(workspace, workspace.settings.site_packages, top).exists())
    return raise("ModuleNotFoundError", ErrorCode::kRaised, "It is not installed.", {});
  // It may not be installed.
  ++unknown_calls_;
  return module;
}

Result<Value> Interpreter::import_alias(const Node& statement, const Node& alias) {
  if (auto ours = stand_in(running_module(), alias.text)) return *std::move(ours);
  if (!statement.text.empty())
    return import_member({TRY(import_named(statement.text)), Span::words(statement.text)}, alias);
  const Value module = TRY(import_named(alias.text));
  const bool gives_top = alias.children[0] == nullptr && alias.text.contains('.');
  return gives_top ? import_named(top_of(alias.text)) : module;
}

Status Interpreter::run_import(const Node& node) {
  const Span outer = std::exchange(span_, is_in_users_code() ? node.span : span_);
  const auto import_one = [&](const Node& alias) -> Status {
    if (defer_import(node, alias)) return {};
    if (alias.text == "*") return import_all(TRY(import_named(node.text)));
    bind(name_bound_by(alias), TRY(import_alias(node, alias)));
    return {};
  };
  Status status;
  for (size_t i = 0; i < node.children.size() && status; ++i) status = import_one(node[i]);
  span_ = outer;
  return status;
}

std::string_view name_bound_by(const Node& alias) {
  return alias.children[0] != nullptr ? alias[0].text : top_of(alias.text);
}

}  // namespace tensorspec::check
