#include <algorithm>

#include "base/limits.h"
#include "check/libraries/builtins/library.h"
#include "check/report/tensor_lines.h"

namespace tensorspec::check::builtins {
namespace {

using enum Object::Kind;

// What is shared stays shared, as tied weights must.
using Copies = std::map<const void*, Value>;

Value copy_of(Heap& heap, const Value& value, int levels, Copies& copies) {
  if (const auto* tensor = value.as<Tensor>(); tensor != nullptr && levels > 0) {
    Value& copy = copies[tensor];
    if (!copy.is<Tensor>() || !tensor->is_variable) copy = value.changed_to(*tensor);
    return copy;
  }
  const Object* original = value.object();
  if (original == nullptr || levels == 0 ||
      !(original->is_collection() || original->is(kInstance) || original->is(kMethod)))
    return value;
  if (heap.is_exhausted() || original->is_generator()) return Unknown{};
  Value& known = copies[original];
  if (known.object() != nullptr) return known;
  Object* copy = heap.make(original->kind, original->contents, original->parent);
  known = copy;
  copy->is_exposed = original->is_exposed;
  copy->definition = original->definition;
  for (Value& item : copy->contents.values) item = copy_of(heap, item, levels - 1, copies);
  return copy;
}

// Some libraries' classes of tensors have no model.
bool is_other_than_tensor(const Value& value, std::string_view path) {
  return path.ends_with(".Tensor") && library_of_module(path) != nullptr && !value.is<Tensor>();
}

bool is_type(const Value& value) {
  return object_of(value, kClass) != nullptr ||
         (value.builtin() != nullptr &&
          is_one_of(value.builtin()->name, {"int", "float", "bool", "str", "list", "tuple", "set",
                                            "range", "slice", "type"}));
}

// With `may_be_class`, a class counts as an instance of itself and its bases.
std::optional<bool> is_instance(const Call& call, const Value& value, const Value& type,
                                bool may_be_class) {
  if (const Object* choices = object_of(type, kTuple);
      choices != nullptr && !choices->contents.is_open) {
    std::optional<bool> any = false;
    for (const Value& choice : choices->contents.values) {
      const auto each = is_instance(call, value, choice, may_be_class);
      if (each == true) return true;
      if (!each) any.reset();
    }
    return any;
  }
  const Object* object = value.object();
  const Object* own = object == nullptr                             ? nullptr
                      : may_be_class && object->is(kClass)          ? object
                      : object->is(kInstance) || object->is(kTuple) ? object->parent
                                                                    : nullptr;
  if (own != nullptr && std::ranges::contains(own->lineage, type.object())) return true;
  if (const auto answer =
          call.runtime.call_special(type, may_be_class ? "__subclasscheck__" : "__instancecheck__",
                                    std::array{Operand{value}}))
    return *answer ? call.runtime.truth_of({**answer}).value_or(std::nullopt) : std::nullopt;
  if (&plain(value) != &value && is_instance(call, plain(value), type, false) == true) return true;
  if (value.is<Unknown>() || (own != nullptr && own->has_unknown_ancestor())) return std::nullopt;
  if (const auto* unknown = type.as<Unknown>())
    return is_other_than_tensor(value, unknown->path) ? std::optional(false) : std::nullopt;
  if (type.is<DType>()) return value.is<Tensor>() ? std::nullopt : std::optional(false);
  const std::string_view name = type.builtin() != nullptr ? type.builtin()->name
                                : type.object() != nullptr && type.object()->is_modelled()
                                    ? type.object()->name
                                    : "?";
  if (name == "object") return true;
  if (value.is<Tensor>()) return rules_of(value).is_instance(*value.as<Tensor>(), name);
  if (value.is<DType>())
    return name == "type" || name == "dtype" ? std::nullopt : std::optional(false);
  if (may_be_class && value.builtin() != nullptr)
    return name == value.builtin()->name || (name == "int" && value.builtin()->name == "bool");
  if (name == "type") return is_type(value);
  // What we model as a function may really be any callable, and the reverse.
  if (name == "function" && (value.builtin() != nullptr || object_of(value, kFunction) != nullptr))
    return object == nullptr || object->is_modelled() ? std::nullopt : std::optional(true);
  return name == type_name_of(value) || (name == "int" && value.is<Boolean>());
}

bool has_handler_that_goes_on(const Node& block) {
  const auto goes_on = [](const Node* handler) {
    const Nodes body = (*handler)[2].children;
    return body.empty() || !body.back()->is(Node::Kind::kRaise);
  };
  return std::ranges::any_of(block.children, [&](const Node* statement) {
    return (statement->is(Node::Kind::kTry) &&
            std::ranges::any_of(statement->children.subspan(3), goes_on)) ||
           std::ranges::any_of(blocks_of(*statement),
                               [](const Node* each) { return has_handler_that_goes_on(*each); });
  });
}

struct Signature {
  // Null if the value is no function or method.
  const Object* function;
  // Those that have names, but for a bound method's first.
  std::vector<const Node*> parameters;
};

Signature signature_of(const Value& value) {
  const Object* method = object_of(value, kMethod);
  const Object* function =
      object_of(method == nullptr ? value : method->contents.values[0], kFunction);
  std::vector<const Node*> named;
  for (const Node* each :
       function == nullptr ? Nodes() : python::parameters_of(*function->definition)) {
    if (each->children[0] != nullptr) named.push_back(each);
  }
  if (method != nullptr && !named.empty() && named[0]->text.empty()) named.erase(named.begin());
  return {function, std::move(named)};
}

}  // namespace

Result<Value> instance_test(const Call& call) {
  return Boolean{is_instance(call, call[0].value, call[1].value, call.name() == "issubclass")};
}

Result<Value> type_of(const Call& call) {
  if (const Object* instance = object_of(call[0].value, kInstance)) return instance->parent;
  const Value& value = call[0].value;
  if (value.is<Tensor>()) return rules_of(value).type_of(call, *value.as<Tensor>());
  if (const Object* tuple = object_of(value, kTuple); tuple != nullptr && tuple->parent != nullptr)
    return tuple->parent;
  return call.runtime.own_member("builtins", type_name_of(value)).value_or(Value());
}

Result<Value> make_super(const Call& call) {
  if (!call.has("object")) return call.runtime.make_super();
  return object_of(call[0].value, kClass) == nullptr
             ? Value()
             : call.heap().make(kSuper, {.values = {call[0].value, call[1].value}});
}

Result<Value> get_attribute(const Call& call) {
  const auto name = call["name"].value.text();
  if (!name) return Unknown{};
  if (call.name() == "load_attribute") return call.runtime.load_attribute(call[0], *name);
  const auto found = call.is_given("default") ? call.runtime.try_attribute(call[0], *name)
                                              : TRY(call.runtime.get_attribute(call[0], *name));
  return found.value_or(call["default"].value);
}

Result<Value> has_attribute(const Call& call) {
  const auto name = call["name"].value.text();
  const auto found = name ? call.runtime.try_attribute(call[0], *name) : Value();
  return found && found->is<Unknown>() ? Boolean{} : Boolean{found.has_value()};
}

Result<Value> set_attribute(const Call& call) {
  const auto name = call["name"].value.text();
  const Value& value = call["value"].value;
  if (name) {
    TRY(call.name() == "setattr" ? call.runtime.set_attribute(call[0], *name, value)
                                 : call.runtime.store_attribute(call[0], *name, value));
    if (Object* layer = layer_of(call[0].value); layer != nullptr && call.name() == "store_aside" &&
                                                 (value.is<Tensor>() || layer_of(value) != nullptr))
      call.heap().change(*layer).make_optional(*name);
    return None{};
  }
  // Any attribute may now be this one. `forget` would spare a layer, a class or a module.
  const Loss* cause = call["name"].value.cause();
  call.heap().forget(call[0].value, cause);
  if (Object* owner = call[0].value.object(); owner != nullptr && owner->kind >= kModule) {
    call.heap().change(*owner).is_open = true;
    call.heap().change(*owner).cause = cause;
  }
  return None{};
}

Result<Value> delete_attribute(const Call& call) {
  const auto name = call["name"].value.text();
  Object* owner = call[0].value.object();
  if (!name) return unmodelled();
  if (const Value* found = owner == nullptr ? nullptr : owner->find(*name))
    call.heap().erase(*owner, found - owner->contents.values.data());
  return None{};
}

// A copy, so writing to it would change nothing.
Result<Value> attributes_of(const Call& call) {
  const Object* owner = call[0].value.object();
  if (owner == nullptr || !(owner->is(kInstance) || owner->is(kClass) || owner->is(kModule)))
    return Unknown{};
  // A module of ours defines its names only as they are used.
  // An unknown base opens a class too, but adds nothing to the class's own attributes.
  const bool is_open =
      owner->is(kClass) ? owner->contents.cause != nullptr
                        : owner->contents.is_open || (owner->is(kModule) && owner->is_modelled());
  Contents entries{
      .values = owner->contents.values, .is_open = is_open, .cause = owner->contents.cause};
  for (const std::string_view name : owner->contents.names) entries.keys.emplace_back(Text{name});
  return call.heap().make(kDict, std::move(entries));
}

Result<Value> globals(const Call& call) {
  return call.runtime.get_attribute({&call.runtime.running_module()}, "__dict__");
}

Result<Value> constructor_arguments(const Call& call) {
  const Object* instance = call[0].value.object();
  return instance == nullptr ? Value() : call.runtime.constructor_arguments(*instance);
}

// `object.__new__`.
Result<Value> new_instance(const Call& call) {
  Object* type = call.rest().empty() ? nullptr : object_of(call.rest()[0].value, kClass);
  if (type == nullptr) return Unknown{};
  Object* instance = call.heap().make(kInstance, {.is_open = type->has_unknown_ancestor()}, type);
  instance->definition = call.runtime.operation();
  return instance;
}

Result<Value> is_callable(const Call& call) {
  const Value& value = call[0].value;
  const Object* object = value.object();
  if (value.is<Unknown>()) return Boolean{};
  if (object == nullptr || !object->is(kInstance))
    return Boolean{value.builtin() != nullptr || (object != nullptr && object->kind >= kClass)};
  return object->parent->has_unknown_ancestor()
             ? Boolean{}
             : Boolean{object->parent->inherit("__call__") != nullptr};
}

// Those that a function or a method has names for, with "**" if it takes any keyword.
Result<Value> parameter_names(const Call& call) {
  Contents names;
  for (const Node* each : signature_of(call[0].value).parameters) {
    if (each->text != "*")
      names.values.emplace_back(Text{each->text.empty() ? (*each)[0].text : each->text});
  }
  return call.heap().make(kTuple, std::move(names));
}

// For a function that we have the real source of. Each is a name, its stars, and any default.
Result<Value> list_parameters(const Call& call) {
  const auto [function, parameters] = signature_of(call[0].value);
  if (function == nullptr || function->is_modelled()) return Unknown{};
  Contents rows;
  for (const Node* each : parameters) {
    Contents row{.values = {Text{(*each)[0].text}, Text{each->text}}};
    if (each->children[2] != nullptr) row.values.push_back(*function->find((*each)[0].text));
    rows.values.emplace_back(call.heap().make(kTuple, std::move(row)));
  }
  return call.heap().make(kTuple, std::move(rows));
}

Result<Value> may_catch(const Call& call) {
  const Object* function = object_of(call[0].value, kFunction);
  return Boolean{function != nullptr && function->definition->is(Node::Kind::kFunction) &&
                 has_handler_that_goes_on((*function->definition)[3])};
}

Result<Value> copy(const Call& call) {
  Copies copies;
  return copy_of(call.heap(), call[0].value, call.name() == "deepcopy" ? kMaxNesting : 1, copies);
}

Result<Value> named_tuple(const Call& call) {
  const auto* names = call["names"].value.items();
  const auto* values = call["values"].value.items();
  if (names == nullptr || values == nullptr || names->size() != values->size()) return Unknown{};
  Contents contents{.values = *values};
  for (const Value& name : *names) contents.names.push_back(name.text().value_or(""));
  return call.heap().make(kTuple, std::move(contents), object_of(call["class"].value, kClass));
}

Result<Value> forget(const Call& call) {
  call.heap().forget(call[0].value, nullptr);
  return None{};
}

Result<Value> nothing(const Call& /*call*/) { return None{}; }

}  // namespace tensorspec::check::builtins
