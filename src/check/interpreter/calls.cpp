#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"
#include "check/interpreter/annotations.h"
#include "check/interpreter/interpreter.h"
#include "check/interpreter/modules.h"
#include "check/library.h"

namespace tensorspec::check {
namespace {

bool holds_tensors(const Value& value) {
  const auto* items = value.items();
  return items != nullptr && !items->empty() && items->front().is<Tensor>();
}

std::vector<Operand> with_first(Value first, std::string_view span, Operands arguments) {
  std::vector<Operand> all = {{std::move(first), span}};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return all;
}

}  // namespace

// A tensor that our own Python passes on keeps the name that the user has for it.
std::string_view Interpreter::users_span_of(const Operand& argument) const {
  const auto* tensor = argument.value.as<Tensor>();
  for (const Operand& given : frame_->arguments) {
    if (tensor != nullptr && given.value.as<Tensor>() == tensor) return given.span;
    // Lists are usually rebuilt on the way, so they can't be matched by identity. A call has only
    // one.
    if (holds_tensors(argument.value) && holds_tensors(given.value)) return given.span;
  }
  return tensor != nullptr && report.is_users(tensor->users_name) ? tensor->users_name
                                                                  : argument.span;
}

Result<bool> Interpreter::add_arguments(Nodes nodes, std::vector<Operand>& arguments,
                                        bool is_printing) {
  using enum Node::Kind;
  bool are_known = true;
  for (const Node* node : nodes) {
    const bool is_wrapped = node->is(kKeyword) || node->is(kStarred) || node->is(kDoubleStarred);
    Operand argument = TRY(evaluate(is_wrapped ? (*node)[0] : *node));
    if (node->is(kKeyword)) argument.keyword = node->text;
    if (is_printing) show(*node, argument.value);
    if (!is_wrapped || node->is(kKeyword)) {
      arguments.push_back(std::move(argument));
      continue;
    }
    const Items items = TRY(items_of(argument));
    are_known = are_known && !items.is_open;
    for (const Value& item : items.values) {
      are_known = are_known && (node->is(kStarred) || item.text());
      arguments.push_back(
          {node->is(kStarred) || !are_known ? item : TRY(get_item(argument, {item})), argument.span,
           node->is(kStarred) ? "" : item.text().value_or("?")});
    }
  }
  if (!is_in_users_code()) {
    for (Operand& argument : arguments) argument.span = users_span_of(argument);
  }
  // `f(a=1, *b)` is allowed.
  const auto is_positional = [](const Operand& argument) { return argument.keyword.empty(); };
  if (!std::ranges::is_partitioned(arguments, is_positional))
    std::ranges::stable_partition(arguments, is_positional);
  return are_known;
}

Result<Value> Interpreter::evaluate_call(const Node& node) {
  const Operand callee = TRY(evaluate(node[0]));
  std::vector<Operand> arguments;
  arguments.reserve(node.children.size());
  const bool is_printing = callee.span == "print";
  const bool are_known = TRY(add_arguments(node.children.subspan(1), arguments, is_printing));
  return apply(node, arguments, [&] {
    return are_known || is_printing || callee.value.is<Unknown>()
               ? call(callee, arguments)
               : call_unknown({Unknown{"a call whose arguments it cannot count"}, callee.span},
                              with_first(callee.value, {}, arguments));
  });
}

Result<Value> Interpreter::call(const Operand& callee, Operands arguments) {
  for (const Operand& argument : arguments) {
    if (argument.keyword == "out" && argument.value.is<Tensor>()) heap.forget(argument.value);
  }
  if (const Builtin* builtin = callee.value.builtin()) {
    for (const Operand& argument : arguments)
      heap.spend(argument.value.object() == nullptr || !builtin->library
                     ? 1
                     : argument.value.object()->weight);
    return TRY(Call::bind(site(), *builtin, arguments)).run();
  }
  // NumPy's dtypes make scalars.
  if (callee.value.is<DType>() && arguments.size() == 1)
    return call({find_builtin("numpy", "astype")}, std::array{arguments[0], callee});
  if (callee.value.is<Unknown>()) return call_unknown(callee, arguments);
  Object* object = callee.value.object();
  if (object != nullptr && object->is(Object::kFunction)) return call_function(*object, arguments);
  if (object != nullptr && object->is(Object::kClass)) return instantiate(*object, arguments);
  TRY(take_step(callee.span));
  ++depth_;
  const auto result =
      object != nullptr && object->is(Object::kMethod)
          ? call({object->contents.values[0], callee.span},
                 with_first(object->contents.values[1],
                            users_span_of({object->contents.values[1],
                                           callee.span.substr(0, callee.span.rfind('.'))}),
                            arguments))
          : call_special(callee.value, "__call__", arguments);
  --depth_;
  if (result) return *result;
  if (object != nullptr && object->is(Object::kInstance) && object->parent->has_unknown_ancestor())
    return call_unknown(
        {Unknown{*heap.text(cat("the base class of ", object->parent->name)).text()}, callee.span},
        with_first(object, {}, arguments));
  return raise("TypeError", ErrorCode::kInvalidArgument,
               cat(backticked(callee.span), " is ", describe(callee.value), ", not a function."));
}

std::optional<Result<Value>> Interpreter::call_special(const Value& self, std::string_view name,
                                                       Operands arguments) {
  const Object* instance = object_of(self, Object::kInstance);
  const Value* method = instance == nullptr ? nullptr : instance->parent->inherit(name);
  if (method == nullptr) return std::nullopt;
  // Such as a tf.function, which says for itself how it binds.
  if (object_of(*method, Object::kInstance) != nullptr && name != "__get__") {
    return bind_to(Value(*method), self, *instance->parent).and_then([&](const Value& bound) {
      return call({bound, name}, arguments);
    });
  }
  return call({*method, name}, with_first(self, span_, arguments));
}

Result<Value> Interpreter::call_unknown(const Operand& callee, Operands arguments) {
  const auto [path, choices] = *callee.value.as<Unknown>();
  if (choices != nullptr) {
    const auto take = [&](size_t i) {
      return call({choices->contents.values[i], callee.span}, arguments);
    };
    return choose(std::nullopt, [&] { return take(0); }, [&] { return take(1); });
  }
  ++unknown_calls_;
  if (is_harmless(path)) return Unknown{path};
  // The libraries' own functions leave a model's layers as they are.
  const bool is_librarys = library_of_module(path).has_value() && path.contains('.');
  for (const Operand& argument : arguments) {
    if (!is_librarys || argument.value.is<Tensor>()) heap.forget(argument.value);
  }
  // How our own Python says that it goes no further.
  if (path == "_checker.unmodelled") return unmodelled(cat("this use of ", subject()));
  return unmodelled(path.empty() || path.contains(' ') ? cat(path) : backticked(path));
}

Status Interpreter::bind_parameters(const Object& function, Operands arguments, Object& scope) {
  const auto refuse = [&](std::string_view problem, std::string_view help = {}) {
    return raise(
        "TypeError", ErrorCode::kInvalidArgument,
        cat(function.is_builtin ? subject() : backticked(function.name), " ", problem, "."), help);
  };
  const auto positional = static_cast<size_t>(std::ranges::count(arguments, "", &Operand::keyword));
  std::vector<Operand> keywords(arguments.begin() + static_cast<ptrdiff_t>(positional),
                                arguments.end());
  size_t next = 0;
  std::string_view missing;
  scope.contents.names.reserve(parameters_of(*function.definition).size() + 2);
  scope.contents.values.reserve(scope.contents.names.capacity());
  for (const Node* parameter : parameters_of(*function.definition)) {
    const std::string_view name = parameter->children[0] == nullptr ? "" : (*parameter)[0].text;
    const auto keyword = std::ranges::find_if(keywords, [&](const Operand& each) {
      return each.keyword == name || (function.is_builtin && each.keyword == role_of(name));
    });
    if (parameter->text == "*") {
      if (name.empty() && next < positional) break;
      std::vector<Value> rest;
      for (; next < positional; ++next) rest.push_back(arguments[next].value);
      heap.set(scope, name, TRY(heap.sequence(Object::kTuple, std::move(rest))));
    } else if (parameter->text == "**") {
      Object* rest = heap.make(Object::kDict);
      for (const Operand& each : std::exchange(keywords, {}))
        TRY(set_item({rest}, {Text{each.keyword}}, each));
      heap.set(scope, name, rest);
    } else if (next < positional) {
      heap.set(scope, name, arguments[next++].value);
    } else if (keyword != keywords.end()) {
      heap.set(scope, name, keyword->value);
      keywords.erase(keyword);
    } else if (const Value* fallback = function.find(name)) {
      heap.set(scope, name, *fallback);
    } else if (missing.empty()) {
      missing = name;
    }
  }
  if (next < positional && function.is_builtin)
    return unmodelled("a call with this many arguments");
  if (next < positional)
    return refuse(cat("takes ", count_of(static_cast<int64_t>(next), "argument"),
                      " by position, but gets ", positional));
  if (function.is_builtin)
    std::erase_if(keywords, [](const Operand& each) { return is_beside_the_point(each.keyword); });
  if (keywords.empty())
    return missing.empty() ? Status() : refuse(cat("lacks its argument ", backticked(missing)));
  if (scope.find(keywords[0].keyword) != nullptr)
    return refuse(cat("gets ", backticked(keywords[0].keyword), " twice"));
  Nearest nearest(keywords[0].keyword);
  nearest.consider(missing);
  for (const std::string_view name : scope.contents.names) nearest.consider(name);
  // Our own Python may not list them all, so only a near miss is surely wrong.
  if (function.is_builtin && nearest.best().empty())
    return unmodelled(cat("the argument ", backticked(keywords[0].keyword)));
  return refuse(cat("has no parameter ", backticked(keywords[0].keyword)), nearest.suggestion());
}

Result<Value> Interpreter::call_function(const Object& function, Operands arguments) {
  // A recursion whose end depends on an unknown value would go on for ever, so it is cut off.
  int undecided_levels = 0;
  const auto begin_unknown = [](Operands each) {
    return !each.empty() && each[0].value.is<Unknown>();
  };
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->function == &function &&
        (frame->doubts_at_entry < doubts_ ||
         (begin_unknown(frame->arguments) && begin_unknown(arguments))))
      ++undecided_levels;
  }
  if (undecided_levels > 1)
    return call_unknown({Unknown{"a recursion whose depth it cannot tell"}}, arguments);

  const Node& definition = *function.definition;
  Frame frame{heap.make(Object::kScope, {}, function.parent), frame_, &function, span_};
  frame.scope->is_builtin = function.is_builtin;
  frame.doubts_at_entry = doubts_;
  frame.arguments = arguments;
  if (!function.is_builtin && is_one_of(function.name, {"forward", "call"})) {
    if (const Value* type = function.parent->find("__class__"))
      used_classes_.insert(type->object());
  }
  if (!idle_functions_.empty() &&
      std::ranges::any_of(arguments, [](const Operand& each) { return each.value.is<Tensor>(); }))
    std::erase_if(idle_functions_,
                  [&](const Object* each) { return each->definition == &definition; });
  if (definition.text == "generator") frame.yielded = heap.make(Object::kIterator);
  TRY(bind_parameters(function, arguments, *frame.scope));
  frame_ = &frame;
  Result<Flow> flow = Flow::kReturn;
  if (!definition.is(Node::Kind::kLambda)) {
    flow = execute(definition[3]);
    if (flow == Flow::kOn) frame.result = None{};
  } else if (auto body = evaluate(definition[1])) {
    frame.result = std::move(body->value);
  } else {
    flow = Failure(std::move(body).error());
  }
  flow = rejoin(Flow::kReturn, 0, std::move(flow));
  frame_ = frame.caller;
  doubts_ = frame.doubts_at_entry;
  TRY(flow);
  return frame.yielded != nullptr ? frame.yielded : frame.result;
}

Result<Value> Interpreter::make_function(const Node& node) {
  Contents defaults;
  for (const Node* parameter : parameters_of(node)) {
    if (parameter->children[2] == nullptr || parameter->children[0] == nullptr) continue;
    defaults.values.push_back(TRY(evaluate((*parameter)[2])).value);
    defaults.names.push_back((*parameter)[0].text);
  }
  // A method does not see its class's variables, but `super()` needs the class.
  Object* scope = frame_->scope;
  if (scope->is(Object::kClass)) {
    scope = heap.make(Object::kScope, {{"__class__"}, {}, {scope}}, scope->parent);
    scope->is_builtin = frame_->scope->is_builtin;
  }
  Object* function = heap.make(Object::kFunction, std::move(defaults), scope);
  function->definition = &node;
  function->name = node.is(Node::Kind::kLambda) ? "lambda" : node[0].text;
  function->is_builtin = scope->is_builtin;
  if (!function->is_builtin && frame_->function == nullptr && has_tensor_annotations(node))
    idle_functions_.push_back(function);
  return function;
}

Status Interpreter::define(const Node& node) {
  const bool is_class = node.is(Node::Kind::kClass);
  Operand defined{TRY(settle(is_class ? make_class(node) : make_function(node), node[0].span)),
                  node[0].span};
  const Nodes decorators = node.children.subspan(is_class ? 3 : 4);
  for (size_t i = decorators.size(); i-- > 0;) {
    const Operand decorator = TRY(evaluate(*decorators[i]));
    defined.value = TRY(apply(*decorators[i], {}, [&] { return call(decorator, {&defined, 1}); }));
  }
  bind(node[0].text, defined.value);
  return {};
}

}  // namespace tensorspec::check
