// Variables, and assigning to them.

#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// Past this many names, looking for a near miss costs more than it is worth.
constexpr size_t kMaxNamesCompared = 500;

}  // namespace

const Value* Interpreter::find_variable(std::string_view name) const {
  const auto outer =
      std::ranges::find(frame_->outer_names, name, &std::pair<std::string_view, Object*>::first);
  for (const Object* scope = outer == frame_->outer_names.end() ? frame_->scope : outer->second;
       scope != nullptr; scope = scope->parent) {
    if (const Value* found = scope->find(name)) return found;
  }
  return nullptr;
}

Object& Interpreter::running_module() const {
  Object* scope = frame_->scope;
  while (scope->parent != nullptr) scope = scope->parent;
  return *scope;
}

Result<Value> Interpreter::look_up(std::string_view name) {
  if (const Value* found = find_variable(name)) return *found;
  Object* module = &running_module();
  if (auto own = module->is_modelled() ? own_member(*module, name) : std::nullopt)
    return *std::move(own);
  if (auto imported = deferred_member(*module, name)) return *std::move(imported);
  if (const auto found = starred_models_.find(module); found != starred_models_.end()) {
    for (Object* starred : std::vector(found->second)) {
      const bool is_exported = starred->is_modelled()
                                   ? really_has(starred->name, name) &&
                                         !is_one_of(name, {"min", "max", "abs", "round", "bool"})
                                   : !really_has("builtins", name);
      if (auto member = is_exported ? member_for_star(*starred, name) : std::nullopt)
        return *std::move(member);
    }
  }
  if (auto builtin = own_member("builtins", name)) return *std::move(builtin);
  if (auto starred = starred_member(*module, name)) return *std::move(starred);
  if (const auto meant = meaning_of_alias(name); !meant.empty()) return model_at(meant);
  // After this, or `from a import *`, any name may be defined.
  if (name == "exec") heap.change(*module).is_open = true;
  const bool may_exist = module->contents.is_open || name.starts_with("__") ||
                         (!name.starts_with('_') && really_has("builtins", name)) ||
                         is_one_of(name, {"display", "get_ipython"});
  if (may_exist) return Unknown{name};
  const BareNames& bare = bare_names_of(*module);
  if (const auto found = bare.find(name); found != bare.end()) return model_at(found->second);
  return undefined(name);
}

const BareNames& Interpreter::bare_names_of(const Object& module) {
  const auto [entry, is_new] = bare_names_.try_emplace(&module);
  if (is_new && module.is_in_project() && module.definition != nullptr)
    entry->second = bare_names_in(*module.definition->span.file());
  return entry->second;
}

Failure Interpreter::undefined(std::string_view name) {
  Nearest nearest(name);
  for (const Object* scope = frame_->scope; scope != nullptr && name.size() > 2;
       scope = scope->parent) {
    const auto& names = scope->contents.names;
    heap.spend(std::min(names.size(), kMaxNamesCompared));
    for (const std::string_view other :
         std::span(names).first(std::min(names.size(), kMaxNamesCompared)))
      nearest.consider(other);
  }
  // Binding the name keeps its later uses from being reported too.
  if (is_certain()) bind(name, Unknown{});
  const std::string help = nearest.best().empty()
                               ? cat("Declare an input before its first use, as in ",
                                     backticked(cat("# ", name, ": float32[batch, 3]")), ".")
                               : cat("Did you mean ", backticked(nearest.best()), "?");
  return raise("NameError", ErrorCode::kUndefinedName, cat(backticked(name), " is not defined."),
               help);
}

Object& Interpreter::make_scope(Object* parent) {
  Object& scope = *heap.make(Object::kScope, {}, parent);
  scope.origin = parent->origin;
  return scope;
}

void Interpreter::bind(std::string_view name, Value value) {
  const auto outer =
      std::ranges::find(frame_->outer_names, name, &std::pair<std::string_view, Object*>::first);
  heap.set(outer == frame_->outer_names.end() ? *frame_->scope : *outer->second, name,
           std::move(value));
}

void Interpreter::declare_outer(const Node& node) {
  for (const Node* name : node.children) {
    Object* scope = frame_->scope;
    while (scope->parent != nullptr &&
           (scope == frame_->scope || node.text == "global" || scope->find(name->text) == nullptr))
      scope = scope->parent;
    const std::pair entry(name->text, scope);
    if (!std::ranges::contains(frame_->outer_names, entry)) frame_->outer_names.push_back(entry);
  }
}

Status Interpreter::assign(const Node& target, const Operand& source) {
  if (target.is(kName) || target.is(kAttribute)) sight(target, source.value);
  if (target.is(kName)) {
    bind(target.text, heap.refinements.identified(source.value));
    if (!is_in_users_code()) return {};
    observe(source.value);
    if (const auto* tensor = source.value.as<Tensor>())
      report.add(report.values, target.span, *tensor);
    return {};
  }
  if (target.is(kTuple) || target.is(kList)) return unpack(target, source);
  const Operand owner = TRY(evaluate(target[0]));
  if (target.is(kStarred)) return {};
  if (target.is(kAttribute)) show(target, source.value);
  const Operand index = target.is(kSubscript) ? TRY(evaluate(target[1])) : Operand{};
  TRY(apply(target, std::array{owner, source}, [&]() -> Result<Value> {
    TRY(target.is(kSubscript) ? set_item(owner, index, source)
                              : set_attribute(owner, target.text, source.value));
    return None{};
  }));
  return {};
}

Status Interpreter::unpack(const Node& target, const Operand& source) {
  const Nodes parts = target.children;
  const auto star =
      static_cast<size_t>(std::ranges::find(parts, kStarred, &Node::kind) - parts.begin());
  Items items;
  const Value outcome = TRY(settle(
      [&]() -> Result<Value> {
        const bool is_counted = star == parts.size();
        auto sizes = is_counted ? TRY(unpack_open_shape(parts, source)) : std::nullopt;
        const Value iterable =
            is_counted ? guessed(source.value, Use::kItems, Size(std::ssize(parts))) : source.value;
        Items found = sizes ? *std::move(sizes) : TRY(items_of({iterable, source.span}));
        const size_t count = found.values.size();
        if (!found.is_open &&
            (star == parts.size() ? count != parts.size() : count + 1 < parts.size()))
          return raise(
              "ValueError", ErrorCode::kShapeMismatch,
              cat("Cannot unpack ", backticked(source.span), " into ",
                  count_of(std::ssize(parts), "name"), ": it is ", describe(source.value), "."),
              {});
        items = std::move(found);
        return None{};
      }(),
      target.span.through(source.span), {&source, 1}));
  if (outcome.is<Unknown>()) items = {{outcome}, true};
  Value any = items.values.empty() ? Value() : items.values[0];
  for (size_t i = 1; items.is_open && i < items.values.size(); ++i)
    any = heap.join(any, items.values[i]);
  const auto spare = std::ssize(items.values) + 1 - std::ssize(parts);
  for (size_t i = 0; i < parts.size(); ++i) {
    const auto first = items.values.begin() +
                       (items.is_open ? 0 : static_cast<ptrdiff_t>(i) + (i > star ? spare - 1 : 0));
    if (i != star) {
      TRY(assign(*parts[i], {items.is_open ? another_like(any) : *first, source.span}));
    } else {
      TRY(assign(
          (*parts[i])[0],
          {TRY(collect(Object::kList, items.is_open ? items : Items{{first, first + spare}})),
           source.span}));
    }
  }
  return {};
}

Status Interpreter::remove(const Node& target) {
  if (target.is(kTuple) || target.is(kList)) {
    for (const Node* part : target.children) TRY(remove(*part));
    return {};
  }
  const Operand owner = target.is(kName) ? Operand{frame_->scope} : TRY(evaluate(target[0]));
  if (target.is(kSubscript)) return delete_item(owner, TRY(evaluate(target[1])));
  const Operand name{Text{target.text}, target.span};
  if (const auto done = call_special(owner.value, "__delattr__", {&name, 1}))
    return done->transform([](const Value&) {});
  Object* object = owner.value.object();
  if (const Value* found = object == nullptr ? nullptr : object->find(target.text))
    heap.erase(*object, found - object->contents.values.data());
  return {};
}

}  // namespace tensorspec::check
