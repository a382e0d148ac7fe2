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
bool is_inert(const Value& base) {
  return base.is<Unknown>() &&
         is_one_of(base.as<Unknown>()->path,
                   {"abc.ABC", "abc.ABCMeta", "typing.Generic", "typing.Protocol"});
}

}  // namespace

Result<Value> Interpreter::make_class(const Node& node) {
  Object* type = heap.make(Object::kClass, {{"__annotations__"}, {}, {heap.make(Object::kDict)}},
                           frame_->scope);
  type->name = node[0].text;
  type->definition = &node;
  type->origin = frame_->scope->origin;
  type->lineage = {type};
  const Arguments arguments = TRY(evaluate_arguments(node[1].children.subspan(1)));
  type->contents.is_open = !arguments.are_counted;
  std::vector<Value> bases;
  std::vector<Value> unknown_bases;
  std::vector<Operand> keywords = {{type, node[0].span}};
  for (const Operand& argument : arguments.values) {
    Object* known = object_of(argument.value, Object::kClass);
    if (argument.keyword.empty()) {
      bases.push_back(argument.value);
      if (known != nullptr) add_ancestors(type->lineage, *known);
      if (known != nullptr && type->metaclass == nullptr) type->metaclass = known->metaclass;
      heap.spend(type->lineage.size() * type->lineage.size() / 8);
    } else if (argument.keyword == "metaclass") {
      // We follow only our own, which leave the making of the class as it is.
      known = known != nullptr && known->is_modelled() ? type->metaclass = known : nullptr;
    } else {
      keywords.push_back(argument);
      continue;
    }
    if (known == nullptr && !is_inert(argument.value)) unknown_bases.push_back(argument.value);
  }
  // A metaclass of ours sees to a base such as `str` or `int` itself.
  const auto is_seen_to = [&](const Value& base) {
    return type->metaclass != nullptr && base.builtin() != nullptr;
  };
  if (!std::ranges::all_of(unknown_bases, is_seen_to)) type->contents.is_open = true;
  if (!type->is_modelled())
    heap.set(*type, "__bases__", heap.make(Object::kTuple, {.values = std::move(bases)}));
  Frame frame{type, frame_};
  frame_ = &frame;
  const Result<Flow> flow = execute(node[2]);
  frame_ = frame.caller;
  TRY(flow);
  type->intercepts_attributes = type->inherit("__getattribute__") != nullptr;
  if (const Value* hook = type->inherit("__init_subclass__", type)) {
    const Value own = *hook;
    const bool is_wrapped = object_of(own, Object::kInstance) != nullptr;
    TRY(apply(node[0], {}, [&]() -> Result<Value> {
      // It is a class method, whether or not it says so.
      return call({is_wrapped ? TRY(bind_to(own, None{}, *type)) : own, node[0].span},
                  Operands(keywords).subspan(is_wrapped ? 1 : 0));
    }));
  }
  return type;
}

Result<Value> Interpreter::instantiate(Object& type, Operands arguments) {
  Value made;
  const Value* maker = type.inherit("__new__");
  if (maker != nullptr) {
    std::vector<Operand> all = {{&type, Span::words(type.name)}};
    all.insert(all.end(), arguments.begin(), arguments.end());
    made = TRY(call({TRY(bind_to(Value(*maker), None{}, type)), Span::words(type.name)}, all));
  } else {
    made = heap.make(Object::kInstance, {.is_open = type.has_unknown_ancestor()}, &type);
  }
  const auto finish = [&](const Operand& one) { return initialize(type, one.value, arguments); };
  auto each = for_each_choice({made}, finish);
  return each ? *std::move(each) : finish({made});
}

// What `__new__` gives is initialized only if it is of the class.
Result<Value> Interpreter::initialize(Object& type, const Value& made, Operands arguments) {
  Object* instance = object_of(made, Object::kInstance);
  if (instance == nullptr || !std::ranges::contains(instance->parent->lineage, &type)) return made;
  instance->definition = operation_;
  if (instance->is_layer()) ++layers.count_made;
  std::vector<Operand> traced;
  if (tracer.is_on() && instance->is_layer())
    arguments = traced = tracer.construct(arguments, operation_);
  if (type.is_in_project() && guesses_ == nullptr &&
      instances_.insert_or_assign(&type, instance).second && instance->is_layer())
    first_instances_.push_back(instance);
  if (auto result = call_special(instance, "__init__", arguments)) {
    TRY(*std::move(result));
  } else if (!arguments.empty() && !instance->contents.is_open &&
             type.inherit("__new__") == nullptr) {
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
