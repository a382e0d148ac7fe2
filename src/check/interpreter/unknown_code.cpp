// Calls of code that we don't model. It may change what it is given, and may call it.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

// How our own Python says that it goes no further.
constexpr std::string_view kUnmodelledPath = "_checker.unmodelled";

constexpr size_t kMostKeptCallbacks = 16;

// Null unless it is a function of the user's.
const Object* users_function(const Value* value) {
  const Object* function = value == nullptr ? nullptr : object_of(*value, Object::kFunction);
  return function != nullptr && function->is_in_project() ? function : nullptr;
}

}  // namespace

// In place of a call that we can't follow. An empty collection that it names is there to be filled.
void Interpreter::forget_outputs_of(const Object& function, const Loss* cause) {
  for (const Node* name : names_within(*function.definition)) {
    while (name->is(Node::Kind::kAttribute)) name = name->children[0];
    const Value* value = nullptr;
    for (const Object* scope = function.parent; scope != nullptr && value == nullptr;
         scope = scope->parent)
      value = scope->find(name->text);
    heap.spend(1);
    if (value != nullptr && is_empty_collection(*value)) heap.forget(Value(*value), cause);
  }
}

// Likewise for a method, and the attributes of its instance that are empty or None.
void Interpreter::forget_outputs_in(const Value& self, const Object& method, const Loss* cause) {
  Object* instance = object_of(self, Object::kInstance);
  for (size_t i = 0; instance != nullptr && i < instance->contents.names.size(); ++i) {
    const auto [name, value] = std::pair(instance->contents.names[i], instance->contents.values[i]);
    const std::string_view code = method.definition->span.text();
    if (value.is<None>() && code.contains(cat(".", name, " =")))
      heap.set(*instance, name, Value().because(cause));
    if (is_empty_collection(value) && code.contains(cat(".", name))) heap.forget(value, cause);
  }
}

void Interpreter::call_blindly(const Value& callee, const Object& function, bool is_bound,
                               const Loss* cause) {
  constexpr int kMostCalls = 3;
  if (++blind_calls_[function.definition] > kMostCalls) {
    if (is_bound) forget_outputs_in(callee.object()->contents.values[1], function, cause);
    return forget_outputs_of(function, cause);
  }
  std::vector<Operand> arguments;
  const Nodes parameters = python::parameters_of(*function.definition);
  for (const Node* parameter : parameters.subspan(is_bound && !parameters.empty() ? 1 : 0)) {
    if (parameter->text.empty() && parameter->children[0] != nullptr)
      arguments.push_back({Value().because(cause), span_, (*parameter)[0].text});
  }
  bool has_returned = false;
  const auto run = [&]() -> Result<Flow> {
    TRY(call({callee, span_}, arguments));
    has_returned = true;
    return Flow::kOn;
  };
  std::ignore = branch({std::nullopt, cause}, run, [] { return Flow::kOn; });
  // The arguments that it really gets may let it pass.
  if (!has_returned) forget_outputs_of(function, cause);
}

void Interpreter::may_call(const Value& value, const Loss* cause, int levels) {
  Object* object = value.object();
  if (object == nullptr || !take_step(span_)) return;
  if (const Object* function = users_function(&value))
    return call_blindly(value, *function, false, cause);
  if (object->is_generator()) {
    const auto use_up = [&] { return resume(*object, {}).transform([] { return Flow::kOn; }); };
    std::ignore = branch({std::nullopt, cause}, use_up, [] { return Flow::kOn; });
    return;
  }
  const bool is_instance = object->is(Object::kInstance);
  const Value* method = object->is(Object::kMethod) ? object->contents.values.data()
                        : object->is_layer()
                            ? object->parent->inherit(object->parent->main_method())
                        : is_instance ? object->parent->inherit("__call__")
                                      : nullptr;
  if (const Object* function = users_function(method)) {
    const Value bound =
        is_instance ? heap.make(Object::kMethod, {.values = {*method, value}}) : value;
    return call_blindly(bound, *function, true, cause);
  }
  // A `functools.partial` is an instance of ours that holds the function.
  const bool may_hold_code = object->is_collection() ||
                             (is_instance && !object->is_layer() && object->parent->is_modelled());
  if (levels == 0 || !may_hold_code) return;
  for (const Value& held : std::vector(object->contents.values)) may_call(held, cause, levels - 1);
}

Result<Value> Interpreter::call_unknown(const Operand& callee, Operands arguments) {
  const Unknown unknown = *callee.value.as<Unknown>();
  if (auto each = for_each_choice(callee, [&](const Operand& one) { return call(one, arguments); }))
    return *std::move(each);
  if (auto result = unknown.method == nullptr ? std::nullopt
                                              : call_as_tensors_method(*unknown.method, arguments))
    return *std::move(result);
  ++unknown_calls_;
  const std::string_view path = unknown.path;
  const bool is_ours = path == kUnmodelledPath;
  const std::string what = is_ours                              ? cat("this use of ", subject())
                           : path.empty() || path.contains(' ') ? cat(path)
                                                                : backticked(path);
  const Loss* cause = lose_unmodelled(what, span_, {&callee, 1}).cause();
  if (is_harmless(path)) return Value(Unknown{path}).because(cause);

  const bool is_in_library = works_on_tensors(is_ours ? running_module().name : path);
  const bool is_on_tensors =
      is_in_library || unknown.may_be_tensor || has_tensor_among(arguments) ||
      std::ranges::any_of(arguments,
                          [](const Operand& each) { return layer_of(each.value) != nullptr; });
  if (is_on_tensors) reach_tensor(cause);
  if (unknown.wrapped != nullptr) may_call(unknown.wrapped, cause);
  // They are taken out meanwhile, since they may call unknown code themselves.
  std::vector<Value> kept = std::exchange(kept_callbacks_, {});
  for (const Value& callback : kept) may_call(callback, cause);
  const std::string_view method = callee.span.text().substr(callee.span.text().rfind('.') + 1);
  if (!arguments.empty() && kept.size() < kMostKeptCallbacks &&
      is_listed_under("keep_callbacks", method))
    kept.push_back(arguments[0].value);
  kept_callbacks_ = std::move(kept);
  for (const Operand& argument : arguments) {
    if (!is_ours) may_call(argument.value, cause);
    // Our own Python names a layer here only if its parts have changed.
    if (Object* layer = is_ours ? layer_of(argument.value) : nullptr) heap.wipe(*layer, cause);
    // The libraries' own functions change no lists.
    if (is_ours || !is_in_library || argument.value.is<Tensor>() ||
        layer_of(argument.value) != nullptr)
      heap.forget(argument.value, cause);
  }
  return Value(Unknown{.may_be_tensor = is_on_tensors}).because(cause);
}

}  // namespace tensorspec::check
