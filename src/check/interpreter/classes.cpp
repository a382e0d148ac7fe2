#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

// Each base's own order, with a shared ancestor after the last class that derives from it. That is
// Python's order for every hierarchy but a few contrived ones.
void add_ancestors(std::vector<Object*>& lineage, const Object& base) {
  for (Object* ancestor : base.lineage) {
    std::erase(lineage, ancestor);
    lineage.push_back(ancestor);
  }
}

// These give a class no attributes that a program would use.
bool is_inert_base(const Value& base) {
  return base.is<Unknown>() &&
         is_one_of(base.as<Unknown>()->path, {"abc.ABC", "typing.Generic", "typing.Protocol"});
}

}  // namespace

Result<Value> Interpreter::make_class(const Node& node) {
  Object* type = heap.make(Object::kClass, {{"__annotations__"}, {}, {heap.make(Object::kDict)}},
                           frame_->scope);
  type->name = node[0].text;
  type->is_builtin = frame_->scope->is_builtin;
  type->lineage = {type};
  std::vector<Operand> bases;
  type->contents.is_open = !TRY(add_arguments(node[1].children.subspan(1), bases));
  const Object* converter = nullptr;
  for (const Operand& base : bases) {
    const Object* known = object_of(base.value, Object::kClass);
    if (known != nullptr) add_ancestors(type->lineage, *known);
    if (known != nullptr && known->find("__convert_subclass__") != nullptr) converter = known;
    if (known == nullptr && !is_inert_base(base.value) && !base.span.ends_with("ABCMeta"))
      type->contents.is_open = true;
    heap.spend(type->lineage.size() * type->lineage.size() / 8);
  }
  Frame frame{type, frame_};
  frame_ = &frame;
  const Result<Flow> flow = execute(node[2]);
  frame_ = frame.caller;
  TRY(flow);
  // For bases such as NamedTuple, whose subclasses are something else.
  const Operand made{type, node[0].span};
  return converter == nullptr ? made.value
                              : call({*converter->find("__convert_subclass__")}, {&made, 1});
}

Result<Value> Interpreter::instantiate(Object& type, Operands arguments) {
  if (const Value* make = type.inherit("__new__")) {
    std::vector<Operand> all = {{&type, type.name}};
    all.insert(all.end(), arguments.begin(), arguments.end());
    if (make->object() != nullptr && make->object()->is_builtin)
      return call({*make, type.name}, all);
    return call_unknown({Unknown{"a class with its own `__new__`"}}, arguments);
  }
  Object* instance = heap.make(Object::kInstance, {.is_open = type.has_unknown_ancestor()}, &type);
  instance->definition = operation_;
  if (!type.is_builtin) instances_[&type] = instance;
  if (auto result = call_special(instance, "__init__", arguments)) {
    TRY(*std::move(result));
  } else if (!arguments.empty() && !instance->contents.is_open) {
    return raise("TypeError", ErrorCode::kInvalidArgument,
                 cat(backticked(type.name), " takes no arguments."),
                 "Is its `__init__` spelled with two underscores on each side?");
  }
  return instance;
}

Value Interpreter::make_super() {
  const Value* type = find_variable("__class__");
  const Object* scope = frame_->scope;
  while (scope->parent != nullptr && scope->parent->find("__class__") == nullptr)
    scope = scope->parent;
  if (type == nullptr || scope->contents.values.empty()) return Unknown{};
  return heap.make(Object::kSuper, {.values = {*type, scope->contents.values[0]}});
}

}  // namespace tensorspec::check
