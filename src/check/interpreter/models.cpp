// Our models of libraries, as modules.

#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/workspace/definitions.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check {

Value Interpreter::model_module(std::string_view written) {
  if (const auto found = models_.find(written); found != models_.end()) return found->second;
  const std::string_view name = heap.text(own_name_of(written)).text().value_or("");
  if (name != written)
    return models_[heap.text(cat(written)).text().value_or("")] = model_module(name);
  const size_t dot = name.rfind('.');
  const bool is_inside = dot != std::string_view::npos && name.size() < 80;
  Value outer = is_inside ? model_module(name.substr(0, dot)) : Value();
  const File* source = model_of(name);
  const bool exists = source != nullptr || has_table(name);
  // A package that we don't follow in this program says why, in words.
  if (outer.is<Unknown>() && outer.as<Unknown>()->path.contains(' ')) return outer;
  if (!exists) {
    if (outer.object() == nullptr) return Unknown{name};
    // One of our modules may stand in for another, as a member of its package.
    const auto member = own_member(*outer.object(), name.substr(dot + 1));
    if (member && object_of(*member, Object::kModule) != nullptr) return models_[name] = *member;
    if (member && member->is<Unknown>() && member->as<Unknown>()->path.contains(' '))
      return *member;
    return outer.object()->name == name.substr(0, dot)
               ? Unknown{name}
               : model_module(cat(outer.object()->name, name.substr(dot)));
  }
  Object& module = *heap.make(Object::kModule);
  module.name = name;
  module.definition = source == nullptr ? nullptr : &source->root();
  module.origin = Origin::kModel;
  // A model's definitions don't depend on any branch, so undoing a branch must leave them.
  module.born = UINT32_MAX;
  models_[name] = &module;
  const auto reason = is_inside ? std::nullopt : own_member(module, "_why_unmodelled");
  return reason && reason->text() ? models_[name] = Unknown{*reason->text()} : Value(&module);
}

// Of our own Python, only the definitions that a program uses are run.
std::optional<Value> Interpreter::own_member(Object& module, std::string_view name) {
  if (const Value* known = module.find(name)) return *known;
  if (const Builtin* builtin = find_builtin(module.name, name)) return builtin;
  if (module.definition == nullptr) return std::nullopt;
  const Definitions& definitions = definitions_in(*module.definition->span.file());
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
  Object* found = model_module(module).object();
  return found == nullptr ? std::nullopt : own_member(*found, name);
}

Operand Interpreter::helper(std::string_view name) {
  return {own_member("builtins", name).value_or(Value()), span_};
}

Value Interpreter::model_at(std::string_view path) {
  const size_t dot = path.rfind('.');
  const auto member = dot == std::string_view::npos
                          ? std::nullopt
                          : own_member(path.substr(0, dot), path.substr(dot + 1));
  return member ? *member : model_module(path);
}

Result<Value> Interpreter::member_of_model(Object& module, std::string_view name) {
  if (auto own = own_member(module, name)) return *std::move(own);
  if (name == "__name__") return Text{module.name};
  Value member = model_module(cat(module.name, ".", name));
  const auto fallback =
      member.object() == nullptr ? own_member(module, "__getattr__") : std::nullopt;
  const Library* library = library_of_module(module.name);
  Result<Value> theirs = member;
  if (member.object() == nullptr && library != nullptr) {
    theirs = library->rules.module_member(site(), module.name, name);
  } else if (member.object() == nullptr && !really_has(module.name, name)) {
    theirs = raise("AttributeError", ErrorCode::kMissingAttribute,
                   cat("There is no ", backticked(cat(module.name, ".", name)), "."), {});
  }
  // A model's `__getattr__` gives None for what it too leaves out. It may warn, so it is asked anew
  // each time about a name that the real module lacks.
  if (fallback && (!theirs || theirs->is<Unknown>())) {
    auto raised = std::exchange(raised_, std::nullopt);
    Value found = TRY(call({*fallback}, std::array{Operand{Text{name}}}));
    if (!found.is<None>() && !theirs) return found;
    if (!found.is<None>()) theirs = found;
    raised_ = std::move(raised);
  }
  heap.set(module, name, TRY(theirs));
  return theirs;
}

}  // namespace tensorspec::check
