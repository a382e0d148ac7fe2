// Functions that are written in Python.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {

Status Interpreter::bind_parameters(const Object& function, Operands arguments, Object& scope) {
  const bool is_modelled = function.is_modelled();
  parameters_.clear();
  for (const Node* node : python::parameters_of(*function.definition)) {
    const std::string_view name = node->children[0] == nullptr ? "" : (*node)[0].text;
    if (!node->text.empty()) {
      parameters_.push_back(
          {name, node->text == "*" ? Parameter::kRest : Parameter::kOtherKeywords});
    } else {
      parameters_.push_back(
          {name, node->children[2] == nullptr ? Parameter::kRequired : Parameter::kOptional,
           is_modelled ? role_of(name) : ""});
    }
  }
  const auto binding = bind_arguments(
      parameters_, arguments, is_modelled ? Keywords::kMayBeLeftOut : Keywords::kAreAllListed);
  if (!binding) {
    const auto& [kind, problem, help] = binding.error();
    // Our own Python may not list them all, so only a near miss is surely wrong.
    if (is_modelled && kind != Misfit::Kind::kOther && help.empty())
      return unmodelled(cat("these arguments of ", subject()));
    return raise("TypeError", ErrorCode::kInvalidArgument,
                 cat(is_modelled ? subject() : backticked(function.name), " ", problem, "."), help);
  }
  // Nothing can refer to the scope yet, so this need not go through the heap's journal.
  Contents& variables = scope.contents;
  variables.names.reserve(parameters_.size() + 2);
  variables.values.reserve(parameters_.size() + 2);
  for (const Parameter& parameter : parameters_) {
    if (parameter.name.empty()) continue;
    if (tracer.is_on() && parameter.argument != nullptr && parameter.kind != Parameter::kRest)
      Tracer::pass(*parameter.argument, parameter.name, span_);
    Contents gathered;
    for (const Operand& each : parameter.kind == Parameter::kRest ? binding->rest
                               : parameter.kind == Parameter::kOtherKeywords
                                   ? Operands(binding->other_keywords)
                                   : Operands()) {
      if (!each.keyword.empty()) gathered.keys.emplace_back(Text{each.keyword});
      gathered.values.push_back(each.value);
    }
    variables.values.push_back(parameter.kind == Parameter::kRest
                                   ? TRY(heap.sequence(Object::kTuple, gathered.values))
                               : parameter.kind == Parameter::kOtherKeywords
                                   ? heap.make(Object::kDict, std::move(gathered))
                               : parameter.argument != nullptr ? parameter.argument->value
                                                               : *function.find(parameter.name));
    variables.names.push_back(parameter.name);
  }
  if (function.definition->span.file() != watched_) return {};
  for (const Node* node : python::parameters_of(*function.definition)) {
    if (const Node* name = node->children[0]) sight(*name, *scope.find(name->text));
  }
  return {};
}

Result<Value> Interpreter::run_body(const Object& function, Object& scope, Operands arguments) {
  const Node& definition = *function.definition;
  Frame frame{&scope, frame_, &function, span_, arguments, doubts_};
  const Loss* deciding_flag = deciding_flag_;
  Supposition supposition(*this);
  frame_ = &frame;
  depth_ += kDeepLevel;
  Result<Flow> flow = Flow::kReturn;
  if (!definition.is(Node::Kind::kLambda)) {
    flow = execute(definition[3]);
    if (flow == Flow::kOn) frame.result = None{};
  } else if (auto body = evaluate(definition[1])) {
    frame.result = std::move(body->value);
  } else {
    flow = Failure(std::move(body).error());
  }
  // After a `return` that may have been taken, the rest of the body may not have run.
  if (doubts_ == frame.doubts_at_entry) supposition.confirm();
  flow = rejoin(Flow::kReturn, 0, std::move(flow));
  depth_ -= kDeepLevel;
  frame_ = frame.caller;
  doubts_ = frame.doubts_at_entry;
  if (deciding_flag_ != deciding_flag) deciding_flag_ = nullptr;
  // The program may never get here, but a trial can tell whether this fails whenever it does.
  if (!flow && doubts_ > 0 && is_about_types(flow.error())) report.fed.erase(&definition);
  TRY(flow);
  return std::move(frame.result);
}

Result<Value> Interpreter::call_function(const Object& function, Operands arguments) {
  // A recursion whose end depends on an unknown value would go on for ever, so it is cut off.
  int undecided_levels = 0;
  const auto begin_unknown = [](Operands each) {
    return !each.empty() && each[0].value.is<Unknown>();
  };
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->function == &function &&
        (frame->doubts_at_entry < doubts_ || !frame->exits.empty() ||
         (begin_unknown(frame->arguments) && begin_unknown(arguments))))
      ++undecided_levels;
  }
  if (undecided_levels > 1)
    return call_unknown({Unknown{"a recursion whose depth it cannot tell"}}, arguments);

  const Node& definition = *function.definition;
  const auto is_guess = [&](const Operand& each) {
    return guesses_ != nullptr && guesses_->has(each.value);
  };
  if (function.is_in_project() &&
      (has_ranked_tensor(arguments) || std::ranges::any_of(arguments, is_guess)))
    report.fed.insert(&definition);
  Object& scope = make_scope(function.parent);
  const Status bound = bind_parameters(function, arguments, scope);
  if (!bound && bound.error().code != ErrorCode::kUnmodelled) return Failure(bound.error());
  if (bound && definition.text == "generator")
    return make_generator(scope, definition[3], &function, arguments);
  const auto run = [&] { return run_body(function, scope, arguments); };
  const bool is_packages =
      function.origin == Origin::kInstalled || is_stand_in(module_of(function).name);
  Value result = bound ? TRY(is_packages ? run_in_package(run, arguments) : run())
                       : lose_unmodelled(bound.error().message, span_, arguments);
  if (definition.text == "async")
    return call(helper("_Coroutine"), std::array{Operand{result, span_}});
  if (function.is_in_project() || !result.is<Unknown>()) return result;
  // What a library can't tell us of a tensor is a loss, even if it does not say so.
  const bool is_on_tensors =
      works_on_tensors(module_of(function).name) && (!bound || has_tensor_among(arguments));
  if (is_on_tensors && !bound) reach_tensor(result.cause());
  return trace(std::move(result), arguments, is_on_tensors);
}

Value Interpreter::constructor_arguments(const Object& instance) {
  Object& found = *heap.make(Object::kDict);
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    const Object* function = frame->function;
    if (function == nullptr || function->is_modelled() || function->name != "__init__" ||
        frame->arguments.empty() || frame->arguments[0].value.object() != &instance)
      continue;
    for (const Node* parameter : python::parameters_of(*function->definition)) {
      const Node* name = parameter->children[0];
      const Value* value = name == nullptr ? nullptr : frame->scope->find(name->text);
      if (value == nullptr || value->object() == &instance) continue;
      if (parameter->text.empty()) set_entry(found, Text{name->text}, *value);
      const Object* others = parameter->text == "**" ? object_of(*value, Object::kDict) : nullptr;
      for (size_t i = 0; others != nullptr && i < others->contents.keys.size(); ++i)
        set_entry(found, others->contents.keys[i], others->contents.values[i]);
    }
  }
  return &found;
}

bool Interpreter::records_gradients() const {
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    if (frame->function != nullptr && frame->function->find("__without_gradients__") != nullptr)
      return false;
  }
  return modes.records_gradients;
}

Result<Value> Interpreter::make_function(const Node& node) {
  Contents defaults;
  for (const Node* parameter : python::parameters_of(node)) {
    if (parameter->children[2] == nullptr || parameter->children[0] == nullptr) continue;
    defaults.values.push_back(TRY(evaluate((*parameter)[2])).value);
    defaults.names.push_back((*parameter)[0].text);
  }
  // A method does not see its class's variables, but `super()` needs the class.
  Object* scope = frame_->scope;
  if (scope->is(Object::kClass)) {
    scope = &make_scope(scope->parent);
    scope->contents = {{"__class__"}, {}, {frame_->scope}};
  }
  Object* function = heap.make(Object::kFunction, std::move(defaults), scope);
  function->definition = &node;
  function->name = node.is(Node::Kind::kLambda) ? "lambda" : node[0].text;
  function->origin = scope->origin;
  if (node.is(Node::Kind::kFunction) && function->is_in_project() && frame_->function == nullptr)
    outer_functions_.push_back(function);
  return function;
}

Status Interpreter::define(const Node& node) {
  const bool is_class = node.is(Node::Kind::kClass);
  Operand defined{TRY(settle(is_class ? make_class(node) : make_function(node), node[0].span)),
                  node[0].span};
  const Nodes decorators = node.children.subspan(is_class ? 3 : 4);
  for (size_t i = decorators.size(); i-- > 0;) {
    const Operand decorator = TRY(evaluate(*decorators[i]));
    const auto* unknown = decorator.value.as<Unknown>();
    const auto* inner = defined.value.as<Unknown>();
    if (unknown == nullptr || unknown->choices != nullptr) {
      defined.value =
          TRY(apply(*decorators[i], {}, [&] { return call(decorator, {&defined, 1}); }));
      continue;
    }
    // It is taken to call the function when its result is called, and no sooner.
    const Unknown made{.wrapped = inner != nullptr ? inner->wrapped : defined.value.object()};
    const std::string what = cat("the decorator ", backticked(decorator.span));
    defined.value = Value(made).because(lose_unmodelled(what, decorator.span, {}).cause());
  }
  bind(node[0].text, defined.value);
  return {};
}

}  // namespace tensorspec::check
