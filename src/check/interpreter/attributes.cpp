#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/layers/state.h"
#include "check/rules/registry.h"
#include "check/values/texts.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check {
namespace {

bool is_on_every_object(std::string_view name) {
  return name.starts_with("__") &&
         !is_one_of(name, {"__post_init__", "__dataclass_fields__", "__len__", "__iter__",
                           "__getitem__", "__call__"});
}

// Our models of Python's own classes list only the members that bear on shapes.
bool may_be_unlisted(const Object& type, std::string_view name) {
  return is_one_of(name, {"register", "mro"}) || type.inherit("__slots__") != nullptr ||
         std::ranges::any_of(type.lineage, [](const Object* each) {
           return each->is_modelled() && each->name != "object";
         });
}

// A library's class may have more than our model of it.
bool really_inherits(const Object& type, std::string_view name) {
  return std::ranges::any_of(type.lineage, [&](const Object* each) {
    const std::string_view package = each->is_modelled() ? top_of(each->parent->name) : "";
    // Those with an underscore are our own, and stand for no real class.
    return is_listed_under("tensors", package) && !each->name.starts_with('_') &&
           really_has(cat(package, ".", each->name), name);
  });
}

bool has_stand_in(const Object& type) {
  return std::ranges::any_of(type.lineage,
                             [](const Object* each) { return is_stand_in(module_of(*each).name); });
}

Value dtype_attribute(DType type, std::string_view name) {
  if (name == "name") return Text{name_of(type)};
  if (name == "is_floating_point" || name == "is_floating") return Boolean{is_floating(type)};
  if (name == "is_integer") return Boolean{is_integer(type)};
  if (name == "is_complex") return Boolean{is_complex(type)};
  if (name == "itemsize") return Size(static_cast<int64_t>(size_of(type)));
  return is_listed_under("same_dtype", name) ? Value(type) : Unknown{};
}

bool is_parameter_of(const Object& function, std::string_view name) {
  return std::ranges::any_of(python::parameters_of(*function.definition), [&](const Node* each) {
    return each->children[0] != nullptr && (*each)[0].text == name;
  });
}

std::string advice_for(const Object& object, std::string_view name) {
  Nearest nearest(name);
  for (const std::string_view other : object.contents.names) nearest.consider(other);
  return nearest.suggestion();
}

}  // namespace

// A function becomes a method, and a descriptor such as a property says for itself what it becomes.
Result<Value> Interpreter::bind_to(const Value& member, const Value& instance, Object& type) {
  const bool is_function = object_of(member, Object::kFunction) != nullptr ||
                           (member.builtin() != nullptr && member.builtin()->name == "call_layer");
  if (is_function && !instance.is<None>())
    return heap.make(Object::kMethod, {.values = {member, instance}});
  return call_special(member, "__get__",
                      std::array{Operand{instance, span_}, Operand{&type, span_}})
      .value_or(member);
}

// Where our own Python takes an argument for a tensor, its variables mean nothing to the user.
std::optional<Failure> Interpreter::refuse_non_tensor(const Value& value, std::string_view name) {
  if (!frame_->scope->is_modelled() || !is_one_of(name, {"shape", "ndim", "numel", "dim"}) ||
      !works_on_tensors(running_module().name))
    return std::nullopt;
  return raise("AttributeError", ErrorCode::kInvalidArgument,
               cat(subject(), " needs a tensor, but gets ", describe(value), "."),
               advice_on_non_tensor(value));
}

// What `object` gives, for an instance or a class.
std::optional<Result<Value>> Interpreter::attribute_of_every_object(const Operand& owner,
                                                                    const Value& self,
                                                                    std::string_view name) {
  if (!name.starts_with("__")) return std::nullopt;
  Object* instance = object_of(self, Object::kInstance);
  const auto method = [&](const Builtin* builtin) {
    return instance == nullptr ? Value(builtin)
                               : heap.make(Object::kMethod, {.values = {builtin, self}});
  };
  if (name == "__new__") return find_builtin("_checker", "new_instance");
  if (name == "__init__" || name == "__init_subclass__") return find_builtin("_checker", "nothing");
  if (name == "__setattr__")
    return method(find_builtin("_checker", instance == nullptr && self.object()->name == "object"
                                               ? "store_aside"
                                               : "store_attribute"));
  const bool is_super = owner.value.object()->is(Object::kSuper);
  if (name == "__getattribute__") return method(find_builtin("_checker", "load_attribute"));
  if (name == "__getattr__" && instance != nullptr && !is_super)
    return method(find_builtin("builtins", "getattr"));
  if (name != "__dict__") return std::nullopt;
  if (instance == nullptr || !instance->is_layer())
    return call(helper("_Attributes"), std::array{Operand{self, owner.span}});
  // A real layer's holds its library's bookkeeping and not its parts, and may be used to set
  // anything.
  heap.wipe(*instance, explain_unknown(Unknown{"a layer's `__dict__`"}, span_));
  return Value().because(instance->contents.cause);
}

Result<Value> Interpreter::attribute_of_object(const Operand& owner, std::string_view name) {
  Object& object = *owner.value.object();
  const bool is_super = object.is(Object::kSuper);
  const Value self = is_super ? object.contents.values[1] : owner.value;
  Object* instance = object_of(self, Object::kInstance);
  Object* type = instance != nullptr ? instance->parent : object_of(self, Object::kClass);
  if (type == nullptr) return Unknown{};
  if (instance != nullptr && !is_super) {
    if (const Value* own = instance->find(name)) return *own;
    if (name == "__class__") return type;
  }
  if (name == "__name__" && instance == nullptr) return Text{type->name};
  if (name == "__module__" && !type->is_modelled()) return Text{module_of(*type).name};
  // A `__dict__` that the class defines is for its instances.
  if (name == "__dict__" && instance == nullptr && type->inherit(name) != nullptr) return Unknown{};
  const Value* member =
      type->inherit(name, is_super ? object.contents.values[0].object() : nullptr);
  // Code that we don't model may have given the instance an attribute that hides its class's.
  const bool may_be_hidden = member != nullptr && member->object() == nullptr &&
                             instance != nullptr && instance->contents.is_open;
  if (member != nullptr && !may_be_hidden) {
    const bool binds_to_class =
        name == "__init_subclass__" && object_of(*member, Object::kFunction) != nullptr;
    return bind_to(Value(*member),
                   binds_to_class                             ? type
                   : instance != nullptr && name != "__new__" ? self
                                                              : None{},
                   *type);
  }
  // As after `self.__dict__ = self`, in a dict whose keys are its attributes.
  if (const Value* table = instance == nullptr || is_super || name.starts_with("__")
                               ? nullptr
                               : instance->find("__dict__")) {
    const std::array operands = {Operand{*table, owner.span},
                                 Operand{Text{name}, Span::words(name)}};
    if (TRY(truth_of({TRY(contains(operands[0], operands[1]))})) != false)
      return get_item(operands[0], operands[1]);
  }
  // Outside its class, a private name such as `__x` is written `_Class__x`.
  for (const Object* each : name.starts_with('_') && name.contains("__") ? std::span(type->lineage)
                                                                         : std::span<Object*>()) {
    std::string_view rest = name.substr(1);
    if (strip_prefix(rest, each->name) && rest.starts_with("__"))
      return attribute_of_object(owner, rest);
  }
  if (&plain(self) != &self && !name.starts_with('_'))
    return get_attribute({plain(self), owner.span}, name);
  if (type->has_unknown_ancestor()) {
    heap.forget_devices(self);
    return site().unknown_at(cat("the base class of ", type->name));
  }
  if (auto common = attribute_of_every_object(owner, self, name)) return *std::move(common);
  if (may_be_hidden || is_on_every_object(name) ||
      (instance != nullptr ? instance->contents.is_open
                           : !frame_->scope->is_modelled() && may_be_unlisted(*type, name)))
    return Unknown{};
  const Operand key{Text{name}, Span::words(name)};
  if (auto computed = is_super ? std::nullopt : call_special(self, "__getattr__", {&key, 1}))
    return *std::move(computed);
  if (instance != nullptr && instance->is_exposed) return Unknown{};
  if (auto refusal = refuse_non_tensor(self, name)) return *std::move(refusal);
  // Our stand-ins lack much, but a test for an attribute is nearly always for one of the subclass.
  const bool may_be_left_out = is_in_users_code() && catchers_ == 0 && has_stand_in(*type);
  if (may_be_left_out || really_inherits(*type, name))
    return site().unknown_at(cat(type->name, ".", name));
  return raise(
      "AttributeError", ErrorCode::kMissingAttribute,
      cat(backticked(owner.span), " is ", describe(self), ", which has no ", backticked(name), "."),
      advice_for(*self.object(), name));
}

Result<Value> Interpreter::attribute_of_builtin(const Operand& owner, std::string_view type,
                                                std::string_view name) {
  const Builtin* native = find_builtin(type, name);
  const auto method =
      native != nullptr ? Value(native) : own_member("builtins", cat("_", type, "_", name));
  if (method) return heap.make(Object::kMethod, {.values = {*method, owner.value}});
  // An OrderedDict is a plain dict here, and one that holds weights has this attribute.
  if (type == "dict" && name == "_metadata") return Unknown{};
  if (auto refusal = refuse_non_tensor(owner.value, name)) return *std::move(refusal);
  const bool is_private = name.starts_with('_') && !name.starts_with("__");
  if ((is_private || !really_has(type, name)) &&
      !is_one_of(name, {"move_to_end", "default_factory", "most_common", "decode"}))
    return raise("AttributeError", ErrorCode::kMissingAttribute,
                 cat(backticked(owner.span), " is ", describe(owner.value), ", which has no ",
                     backticked(name), "."),
                 name == "shape" ? "Make a tensor of it first." : "");
  // An unknown method. It stays bound, since calling it may change its owner.
  return heap.make(Object::kMethod, {.values = {Unknown{}, owner.value}});
}

Result<Value> Interpreter::load_attribute(const Operand& owner, std::string_view name) {
  return object_of(owner.value, Object::kInstance) != nullptr ? attribute_of_object(owner, name)
                                                              : get_attribute(owner, name);
}

Result<Value> Interpreter::get_attribute(const Operand& owner, std::string_view name) {
  const Value& value = owner.value;
  if (guesses_ != nullptr && guesses_->has(value)) {
    const Value found = guesses_->attribute(value, name);
    const Value now = heap.refinements.current(value);
    return now.is<Tensor>() ? get_attribute({now, owner.span}, name) : found;
  }
  if (auto each =
          for_each_choice(owner, [&](const Operand& one) { return get_attribute(one, name); }))
    return *std::move(each);
  if (value.is<Unknown>()) return attribute_of_unknown(value, name);
  if (const auto* tensor = value.as<Tensor>()) {
    if (added_attributes_.contains(name)) return Unknown{};
    if (name == "dtype" && tensor->has_open_dtype) return Unknown{kSomeDType};
    Result<Value> found = rules_of(value).attribute(site(), owner, name);
    // Unknown code may have put weights of a class of its own into a model, or have made this.
    const bool is_doubtful = (tensor->is_variable && heap.has_exposed_layers()) ||
                             (tensor->has_open_dtype && !tensor->shape);
    const bool may_be_other =
        !found && is_doubtful && raised_ && is_a(raised_->exception, "AttributeError");
    return may_be_other ? unmodelled(backticked(name)) : found;
  }
  if (value.is<Text>()) return attribute_of_builtin(owner, "str", name);
  for (const Library* library :
       value.is<None>() || value.is<Size>() ? all_libraries() : std::span<const Library* const>()) {
    if (auto own = library->rules.attribute_of_size(site(), value, name)) return *std::move(own);
  }
  if (value.is<None>() && !name.starts_with("__"))
    return raise("AttributeError", ErrorCode::kMissingAttribute,
                 cat(backticked(owner.span), " is None, which has no ", backticked(name), "."), {});
  Object* object = value.object();
  if (object == nullptr)
    return value.is<DType>() ? dtype_attribute(*value.as<DType>(), name) : Unknown{};
  switch (object->kind) {
    case Object::kModule:
      return object->is_modelled() ? member_of_model(*object, name)
                                   : member_of_module(*object, name);
    case Object::kInstance:
      if (object->parent->intercepts_attributes && !name.starts_with("__"))
        return *call_special(value, "__getattribute__", std::array{Operand{Text{name}}});
      [[fallthrough]];
    case Object::kClass:
    case Object::kSuper:
      return attribute_of_object(owner, name);
    case Object::kShape:
    case Object::kTuple:
      if (const Value* field = object->find(name)) return *field;
      if (const Value* member = object->parent == nullptr ? nullptr : object->parent->inherit(name))
        return bind_to(*member, value, *object->parent);
      if (object->is(Object::kShape)) return site().unknown_at(cat("a shape's ", backticked(name)));
      [[fallthrough]];
    case Object::kList:
    case Object::kSet:
    case Object::kDict:
      return attribute_of_builtin(owner, type_name_of(value), name);
    case Object::kSlice:
      for (const size_t i : {0, 1, 2}) {
        if (name == std::array{"start", "stop", "step"}[i]) return object->contents.values[i];
      }
      return Unknown{};
    case Object::kFunction:
      if (const Value* own = is_parameter_of(*object, name) ? nullptr : object->find(name))
        return *own;
      if (name == "__module__" && !object->is_modelled()) return Text{module_of(*object).name};
      return name == "__name__" ? Value(Text{object->name}) : Unknown{};
    case Object::kIterator:
      if (name != "send" && name != "__next__") return Unknown{};
      return heap.make(Object::kMethod,
                       {.values = {name == "send" ? find_builtin("_checker", name)
                                                  : find_builtin("builtins", "next"),
                                   value}});
    default:
      return Unknown{};
  }
}

std::optional<Value> Interpreter::try_attribute(const Operand& owner, std::string_view name) {
  ++catchers_;
  auto found = get_attribute(owner, name);
  --catchers_;
  raised_.reset();
  if (found) return *std::move(found);
  return found.error().code == ErrorCode::kUnmodelled ? std::optional(Value()) : std::nullopt;
}

Status Interpreter::set_attribute(const Operand& owner, std::string_view name, const Value& value) {
  const std::array arguments = {Operand{Text{name}, Span::words(name)}, Operand{value, span_}};
  auto result = for_each_choice(owner, [&](const Operand& one) {
    return set_attribute(one, name, value).transform([] { return Value(None{}); });
  });
  if (!result) result = call_special(owner.value, "__setattr__", arguments);
  return result ? result->transform([](const Value&) {}) : store_attribute(owner, name, value);
}

Status Interpreter::store_attribute(const Operand& owner, std::string_view name,
                                    const Value& value) {
  if (owner.value.is<Tensor>()) {
    if (!TRY(rules_of(owner.value).set_attribute(site(), owner, name, value)))
      added_attributes_.insert(name);
    return {};
  }
  const auto* unknown = owner.value.as<Unknown>();
  Object* object = unknown != nullptr ? unknown->wrapped : owner.value.object();
  // A function's attributes lie beside its parameters' defaults.
  const bool has_attributes =
      object != nullptr &&
      (object->is(Object::kInstance) || object->is(Object::kClass) || object->is(Object::kModule) ||
       (object->is(Object::kFunction) && !is_parameter_of(*object, name)));
  if (!has_attributes) {
    const Loss* cause = unknown != nullptr ? owner.value.cause() : nullptr;
    if (unknown != nullptr) heap.forget(owner.value, cause);
    heap.forget(value, cause);
    return {};
  }
  const bool is_instance = object->is(Object::kInstance);
  const Value* member = is_instance ? object->parent->inherit(name) : nullptr;
  if (auto result = member == nullptr ? std::nullopt
                                      : call_special(Value(*member), "__set__",
                                                     std::array{owner, Operand{value, span_}}))
    return result->transform([](const Value&) {});
  if (const Value* table =
          is_instance && !name.starts_with("__") ? object->find("__dict__") : nullptr)
    return set_item({Value(*table), owner.span}, {Text{name}}, {value, span_});
  if (object->is_layer()) return store_in_layer(site(), *object, name, value);
  heap.set(*object, name, value);
  return {};
}

}  // namespace tensorspec::check
