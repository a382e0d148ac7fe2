#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"
#include "check/builtins/library.h"
#include "check/interpreter/interpreter.h"
#include "check/interpreter/modules.h"
#include "check/library.h"
#include "check/real_names.h"

namespace tensorspec::check {
namespace {

bool is_on_every_object(std::string_view name) {
  return name.starts_with("__") &&
         !is_one_of(name, {"__post_init__", "__dataclass_fields__", "__len__", "__iter__",
                           "__getitem__", "__call__"});
}

// Our models of Python's own classes list only the members that bear on shapes.
bool may_be_unlisted(const Object& type, std::string_view name) {
  return is_one_of(name, {"register", "mro"}) ||
         std::ranges::any_of(type.lineage, [](const Object* each) {
           return each->is_builtin && each->name != "object";
         });
}

// A library's class may have more than our model of it.
bool really_inherits(const Object& type, std::string_view name) {
  return std::ranges::any_of(type.lineage, [&](const Object* each) {
    const auto library = each->is_builtin ? library_of_module(each->parent->name) : std::nullopt;
    const bool is_librarys = library || (each->is_builtin && is_layer_class(*each));
    // Those with an underscore are our own, and stand for no real class.
    return is_librarys && !each->name.starts_with('_') &&
           ((library && is_tensorflows(*library)) || really_has(each->name, name));
  });
}

Value dtype_attribute(DType type, std::string_view name) {
  if (name == "name") return Text{name_of(type)};
  if (name == "is_floating_point" || name == "is_floating") return Boolean{is_floating(type)};
  if (name == "is_integer") return Boolean{is_integer(type)};
  if (name == "is_complex") return Boolean{is_complex(type)};
  if (name == "itemsize") return Size(static_cast<int64_t>(size_of(type)));
  return is_one_of(name, {"type", "base_dtype", "as_numpy_dtype"}) ? Value(type) : Unknown{};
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

Result<Value> Interpreter::attribute_of_object(const Operand& owner, std::string_view name) {
  Object& object = *owner.value.object();
  const bool is_super = object.is(Object::kSuper);
  const Value self = is_super ? object.contents.values[1] : owner.value;
  Object* instance = object_of(self, Object::kInstance);
  Object* type = instance != nullptr ? instance->parent : object_of(self, Object::kClass);
  if (type == nullptr) return Unknown{};
  if (const Value* own = instance == nullptr || is_super ? nullptr : instance->find(name))
    return *own;
  if (name == "__class__" && instance != nullptr) return type;
  if (name == "__name__" && instance == nullptr) return Text{type->name};
  const Value* member =
      type->inherit(name, is_super ? object.contents.values[0].object() : nullptr);
  // Code that we don't model may have given the instance an attribute that hides its class's.
  const bool may_be_hidden = member != nullptr && member->object() == nullptr &&
                             instance != nullptr && instance->contents.is_open;
  if (member != nullptr && !may_be_hidden)
    return bind_to(Value(*member), instance != nullptr ? self : None{}, *type);
  if (type->has_unknown_ancestor())
    return Unknown{*heap.text(cat("the base class of ", type->name)).text()};
  if (instance != nullptr && is_one_of(name, {"__setattr__", "__getattr__", "__getattribute__"}) &&
      !is_super)
    return heap.make(
        Object::kMethod,
        {.values = {find_builtin("builtins", name[2] == 's' ? "setattr" : "getattr"), self}});
  // A real layer's __dict__ holds PyTorch's bookkeeping and not its parts, so we don't model it.
  if (name == "__dict__" && instance != nullptr && layer_of(self) == nullptr)
    return call({own_member("builtins", "_Attributes").value_or(Value())}, {&owner, 1});
  if (name == "__init__") return find_builtin("builtins", "print");
  if (may_be_hidden || is_on_every_object(name) ||
      (instance != nullptr ? instance->contents.is_open
                           : is_in_users_code() && may_be_unlisted(*type, name))) {
    // The program may set any attribute through these, so we stop trusting what we know.
    if (name == "__dict__" || name == "__setattr__") heap.forget(self);
    return Unknown{};
  }
  const Operand key{Text{name}, name};
  if (auto computed = is_super ? std::nullopt : call_special(self, "__getattr__", {&key, 1}))
    return *std::move(computed);
  if (really_inherits(*type, name)) return Unknown{*heap.text(cat(type->name, ".", name)).text()};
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

Result<Value> Interpreter::get_attribute(const Operand& owner, std::string_view name) {
  const Value& value = owner.value;
  if (const auto* unknown = value.as<Unknown>())
    return unknown->path.empty() || unknown->path.size() > 80 || unknown->path.contains(' ')
               ? Unknown{unknown->path}
               : Unknown{*heap.text(cat(unknown->path, ".", name)).text()};
  if (value.is<Tensor>())
    return added_attributes_.contains(name) ? Value()
                                            : rules_of(value).attribute(site(), owner, name);
  if (value.is<Text>()) return attribute_of_builtin(owner, "str", name);
  // TensorFlow 1 wraps each size in an object.
  if (name == "value" && (value.is<None>() || value.is<Size>()) &&
      modules_.contains("tf.compat.v1"))
    return value;
  if (value.is<None>() && !name.starts_with("__"))
    return raise("AttributeError", ErrorCode::kMissingAttribute,
                 cat(backticked(owner.span), " is None, which has no ", backticked(name), "."));
  Object* object = value.object();
  if (object == nullptr)
    return value.is<DType>() ? dtype_attribute(*value.as<DType>(), name) : Unknown{};
  switch (object->kind) {
    case Object::kModule:
      return module_member(*object, name);
    case Object::kClass:
    case Object::kInstance:
    case Object::kSuper:
      return attribute_of_object(owner, name);
    case Object::kTensorShape:
      if (name == "as_list")
        return heap.make(Object::kMethod, {.values = {find_builtin("builtins", "list"), value}});
      if (name == "dims") return value;
      if (name == "num_elements") return attribute_of_builtin(owner, "tuple", "numel");
      if (name != "rank" && name != "ndims") return Unknown{"tf.TensorShape"};
      return object->contents.is_open ? Value(None{}) : Size(std::ssize(object->contents.values));
    case Object::kTuple:
      if (const Value* field = object->find(name)) return *field;
      if (const Value* member = object->parent == nullptr ? nullptr : object->parent->inherit(name))
        return bind_to(*member, value, *object->parent);
      [[fallthrough]];
    case Object::kList:
    case Object::kSet:
    case Object::kDict:
      return attribute_of_builtin(owner, builtins::type_name_of(value), name);
    case Object::kSlice:
      for (const size_t i : {0, 1, 2}) {
        if (name == std::array{"start", "stop", "step"}[i]) return object->contents.values[i];
      }
      return Unknown{};
    case Object::kFunction:
      return name == "__name__" ? Value(Text{object->name}) : Unknown{};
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
  Object* object = owner.value.object();
  if (const auto* tensor = owner.value.as<Tensor>()) {
    const auto setter = own_member(
        tensor->library == Library::kTorch ? "torch._tensor" : "numpy._array", cat("_set_", name));
    if (setter && !is_tensorflows(tensor->library))
      TRY(call({*setter}, std::array{owner, Operand{value, span_}}));
    if (!setter && name != "grad" && name != "requires_grad") added_attributes_.insert(name);
    return {};
  }
  if (object == nullptr || !(object->is(Object::kInstance) || object->is(Object::kClass) ||
                             object->is(Object::kModule))) {
    if (owner.value.is<Unknown>()) heap.forget(owner.value);
    heap.forget(value);
    return {};
  }
  const Value* member = object->is(Object::kInstance) ? object->parent->inherit(name) : nullptr;
  if (auto result = member == nullptr ? std::nullopt
                                      : call_special(Value(*member), "__set__",
                                                     std::array{owner, Operand{value, span_}})) {
    TRY(*std::move(result));
  } else {
    const bool is_intercepted =
        object->is(Object::kInstance) && object->parent->inherit("__setattr__") != nullptr;
    heap.set(*object, name, is_intercepted ? Value() : value);
  }
  return {};
}

}  // namespace tensorspec::check
