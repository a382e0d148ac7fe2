// `raise`, `assert`, `try` and `with`.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/report/tensor_lines.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// `raise` takes a class or an instance. Null for any other value.
const Object* class_of_exception(const Value& exception) {
  const Object* instance = object_of(exception, Object::kInstance);
  return instance != nullptr ? instance->parent : object_of(exception, Object::kClass);
}

bool may_return_true(const Node& block) {
  return std::ranges::any_of(block.children, [](const Node* statement) {
    if (!statement->is(kReturn))
      return std::ranges::any_of(blocks_of(*statement),
                                 [](const Node* each) { return may_return_true(*each); });
    const Node* value = statement->children[0];
    return value != nullptr && !(value->is(kConstant) && value->text != "True");
  });
}

bool may_swallow_exceptions(const Value& context) {
  const Object* instance = object_of(context, Object::kInstance);
  const Value* method = instance == nullptr ? nullptr : instance->parent->inherit("__exit__");
  const Object* function = method == nullptr ? nullptr : object_of(*method, Object::kFunction);
  return function != nullptr && function->definition->is(kFunction) &&
         may_return_true((*function->definition)[3]);
}

}  // namespace

bool Interpreter::is_a(const Value& exception, std::string_view type) {
  const Object* own = class_of_exception(exception);
  return own != nullptr && std::ranges::contains(own->lineage, helper(type).value.object());
}

bool Interpreter::catches(const Value& type, const Value& exception) {
  if (const auto* choices = type.items())
    return std::ranges::any_of(*choices, [&](const Value& each) {
      return each.items() == nullptr && catches(each, exception);
    });
  const Object* wanted = object_of(type, Object::kClass);
  if (const Object* own = class_of_exception(exception)) {
    if (wanted != nullptr)
      return std::ranges::contains(own->lineage, wanted) || own->has_unknown_ancestor();
    return !is_a(exception, "SystemExit");
  }
  // A library's error is a ValueError, a TypeError, a RuntimeError or their like; we don't model
  // which. It is not about running out of memory.
  if (const auto* unknown = type.as<Unknown>())
    return !unknown->path.contains("Memory") && !unknown->path.contains("Exhausted");
  return wanted == nullptr ||
         (wanted->is_modelled() &&
          std::ranges::none_of(
              Words{"KeyboardInterrupt", "SystemExit", "ImportError", "OSError", "StopIteration"},
              [&](std::string_view each) { return is_a(type, each); }));
}

Result<Flow> Interpreter::run_raise(const Node& node) {
  const Operand exception = node.children[0] == nullptr ? Operand{} : TRY(evaluate(node[0]));
  const Object* type = class_of_exception(exception.value);
  const Value* arguments = type == nullptr ? nullptr : exception.value.object()->find("args");
  const bool has_text = arguments != nullptr && arguments->items() != nullptr &&
                        !arguments->items()->empty() && arguments->items()->front().text();
  const std::string text = has_text ? cat(": ", quoted(*arguments->items()->front().text())) : "";
  const bool follows_flag = is_in_users_code() || is_a(exception.value, "SystemExit");
  raised_ = {.exception = exception.value, .flag = follows_flag ? deciding_flag_ : nullptr};
  const Failure failure =
      fail(ErrorCode::kRaised,
           cat("This raises ", type == nullptr ? "an exception" : type->name, text, "."));
  if (is_in_users_code()) {
    raised_->span = node.span;
    raised_->calls = calls();
  } else if (frame_->scope->origin == Origin::kInstalled) {
    note_failure_in_package(failure.error(), node.span);
  }
  return failure;
}

Result<Flow> Interpreter::run_assert(const Node& node) {
  if (TRY(test(node[0])).holds != false) return Flow::kOn;
  const Failure failure = raise("AssertionError", ErrorCode::kRaised,
                                cat(backticked(node[0].span), " is false here."), {});
  if (is_in_users_code()) raised_->flag = deciding_flag_;
  TRY(settle(failure, node[0].span));
  return Flow::kOn;
}

Result<Flow> Interpreter::run_handlers(Nodes handlers, Error error) {
  const Raised raised = std::exchange(raised_, std::nullopt).value_or(Raised{});
  for (const Node* handler : handlers) {
    const bool is_bare = handler->children[0] == nullptr;
    if (!is_bare && !catches(TRY(evaluate((*handler)[0])).value, raised.exception)) continue;
    if (handler->children[1] != nullptr)
      bind((*handler)[1].text,
           object_of(raised.exception, Object::kInstance) != nullptr ? raised.exception : Value());
    Result<Flow> flow = execute((*handler)[2]);
    // A bare `raise` sends the first failure on.
    const bool raises_again = !flow && raised_ && raised_->span.text() == "raise";
    if (!raises_again) return flow;
    break;
  }
  raised_ = raised;
  return Failure(std::move(error));
}

// For an exception from unknown code, which may be of any class. We assume that the program is not
// interrupted, and that what it imports is installed.
Result<Flow> Interpreter::run_any_handler(const Node& handler) {
  const Value type = handler.children[0] == nullptr ? Value() : TRY(evaluate(handler[0])).value;
  const Value first =
      type.items() != nullptr && !type.items()->empty() ? type.items()->front() : type;
  if (!catches(type, Value()) && !is_a(first, "OSError")) return fail(ErrorCode::kRaised, "");
  if (handler.children[1] != nullptr) bind(handler[1].text, Value());
  return execute(handler[2]);
}

Result<Flow> Interpreter::run_try(const Node& node) {
  const Nodes handlers = node.children.subspan(3);
  const size_t unknown_calls = unknown_calls_;
  catchers_ += handlers.empty() ? 0 : 1;
  Supposition supposition(*this);
  Result<Flow> flow = execute(node[0]);
  // A requirement that fails here may be what the program is testing for.
  if (!handlers.empty()) supposition.undo();
  supposition.confirm();
  catchers_ -= handlers.empty() ? 0 : 1;
  if (has_given_up() || flow == Flow::kPause) return flow;
  return without_pausing([&]() -> Result<Flow> {
    if (!flow) {
      flow = run_handlers(handlers, std::move(flow).error());
    } else {
      // Code that we don't model may have raised.
      const bool may_have_raised = !handlers.empty() && unknown_calls != unknown_calls_;
      const Flow tried = *flow;
      flow = branch(
          {may_have_raised ? std::nullopt : std::optional(true)},
          [&] {
            return tried == Flow::kOn && node.children[1] != nullptr ? execute(node[1]) : tried;
          },
          [&] { return run_any_handler(*handlers.back()); });
    }
    if (node.children[2] == nullptr) return flow;
    auto raised = std::exchange(raised_, std::nullopt);
    const Flow last = TRY(execute(node[2]));
    if (last != Flow::kOn) return last;
    raised_ = std::move(raised);
    return flow;
  });
}

// Calls the context's `__exit__`, after the body of a `with` has ended so.
Result<Flow> Interpreter::leave(const Node& with, const Value& context, Result<Flow> flow) {
  auto raised = std::exchange(raised_, std::nullopt);
  std::vector<Operand> exception(3, {None{}, span_});
  if (!flow) {
    const Value own = raised ? raised->exception : Value();
    const Object* instance = object_of(own, Object::kInstance);
    exception[0].value = instance != nullptr ? instance->parent : own;
    exception[1].value = instance != nullptr ? own : Value();
  }
  const Value answer = TRY(call_special(context, "__exit__", exception).value_or(None{}));
  const std::optional<bool> swallows =
      !flow && may_swallow_exceptions(context) ? TRY(truth_of({answer})) : false;
  // The program may well stop here, so a name that the body never bound is no second fault.
  if (!swallows) abandon_blocks(with, Value(Unknown{}).because(raised ? raised->loss : nullptr));
  if (swallows != false) return Flow::kOn;
  raised_ = std::move(raised);
  return flow;
}

Result<Flow> Interpreter::run_with(const Node& node) {
  std::vector<Value> contexts;
  if (is_resuming()) {
    const Value kept = kept_for_resuming(node[0]);
    if (kept.items() != nullptr) contexts = *kept.items();
  }
  for (const Node* item : node.children.first(is_resuming() ? 0 : node.children.size() - 1)) {
    const Operand context = TRY(evaluate((*item)[0]));
    contexts.push_back(context.value);
    const Value entered = TRY(apply((*item)[0], {&context, 1}, [&] {
      return call_special(context.value, "__enter__", {}).value_or(Value());
    }));
    if (item->children[1] != nullptr) TRY(assign((*item)[1], {entered, context.span}));
  }
  const int catchers = std::ranges::any_of(contexts, may_swallow_exceptions) ? 1 : 0;
  catchers_ += catchers;
  // A context that we don't know may be one that turns gradients off.
  const bool is_opaque = std::ranges::any_of(contexts, &Value::is<Unknown>);
  const bool recorded = is_opaque && std::exchange(modes.records_gradients, false);
  Result<Flow> flow = execute(*node.children.back());
  if (is_opaque) modes.records_gradients = recorded;
  catchers_ -= catchers;
  if (flow == Flow::kPause) {
    keep_for_resuming(node[0], heap.make(Object::kTuple, {.values = std::move(contexts)}));
    return flow;
  }
  for (; !contexts.empty() && !has_given_up(); contexts.pop_back())
    flow = leave(node, contexts.back(), std::move(flow));
  return flow;
}

}  // namespace tensorspec::check
