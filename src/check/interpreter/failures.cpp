// Errors, exceptions and limits.

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/builtins/library.h"
#include "check/interpreter/interpreter.h"
#include "check/interpreter/modules.h"
#include "check/real_names.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

constexpr size_t kMaxDiagnostics = 1000;
// Of expressions, blocks and calls together. It keeps the engine's own stack from running out.
constexpr int kMaxDepth = 600;

}  // namespace

std::vector<std::string_view> Interpreter::calls() const {
  std::vector<std::string_view> spans;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    const bool is_users = frame->function != nullptr && !frame->function->is_builtin;
    if (is_users && (spans.empty() || spans.back().data() != frame->call_span.data()))
      spans.push_back(frame->call_span);
  }
  std::ranges::reverse(spans);
  return spans;
}

Failure Interpreter::raise(std::string_view exception, ErrorCode code, std::string_view message,
                           std::string_view help) {
  raised_ = {own_member("builtins", exception).value_or(Value())};
  return fail(code, message, help);
}

Result<Value> Interpreter::call_as_a_whole(const Operand& callee, Operands arguments) {
  ++catchers_;
  Result<Value> result = call(callee, arguments);
  --catchers_;
  if (!result && raised_ && report.is_users(raised_->span))
    raised_->advice.labels.push_back({std::exchange(raised_->span, {}), "it fails here"});
  return result;
}

Advice& Interpreter::advice() {
  if (!raised_) raised_.emplace();
  return raised_->advice;
}

std::string Interpreter::subject() const {
  if (std::string layer = layers.subject(operation_); !layer.empty()) return layer;
  return backticked(operation_ != nullptr && operation_->is(kCall) ? (*operation_)[0].span : span_);
}

void Interpreter::report_error(Error error) {
  Raised raised = std::exchange(raised_, std::nullopt).value_or(Raised{});
  report.add(Diagnostic{true, name_of(error.code), std::move(error.message), std::move(error.help),
                        raised.span, std::move(raised.advice.labels), std::move(raised.calls),
                        std::move(raised.advice.operands), std::move(raised.advice.fixes),
                        heap.steps()});
}

// A tensor met a value that is unknown. Usually a note or an error has already said why.
void Interpreter::note_lost_tensor(std::string_view span, Operands operands) {
  if (std::ranges::contains(report.notes, "skipped", &Note::code) ||
      std::ranges::any_of(report.diagnostics, &Diagnostic::is_error) ||
      std::ranges::none_of(operands, [](const Operand& each) { return each.value.is<Tensor>(); }))
    return;
  report.add(Note{"skipped", "This depends on a value that is not known, so it is unknown.", span});
}

Result<Value> Interpreter::settle(Result<Value> result, std::string_view span, Operands operands) {
  if (result && result->is<Tensor>() && result->as<Tensor>()->rank() > kMaxRank)
    result = rank_too_large(result->as<Tensor>()->rank());
  if (result || has_given_up_) return result;
  Error& error = result.error();
  if (error.code == ErrorCode::kUnmodelled) {
    raised_.reset();
    const bool follows_from_unknown =
        !is_in_users_code() && std::ranges::any_of(frame_->arguments, [](const Operand& each) {
          return each.value.is<Unknown>();
        });
    if (!error.message.empty() && !follows_from_unknown)
      report.add(Note{"skipped",
                      cat("The checker does not model ", error.message, ", so this is unknown."),
                      is_in_users_code() ? span : span_});
    return Unknown{};
  }
  if (!is_in_users_code()) return result;
  if (!raised_) raised_.emplace();
  if (raised_->span.data() == nullptr) {
    raised_->span = span;
    raised_->calls = calls();
    const std::vector<Label> own = labels_of(operands);
    raised_->advice.labels.insert(raised_->advice.labels.begin(), own.begin(), own.end());
  }
  const bool is_certain = doubts_ == 0 && catchers_ == 0;
  if (!is_certain && error.code != ErrorCode::kLimitExceeded) return result;
  report_error(std::move(error));
  return Unknown{};
}

Failure Interpreter::give_up(std::string_view reason, std::string_view span) {
  const Failure failure =
      fail(ErrorCode::kLimitExceeded, cat("Checking stops here, because ", reason, "."));
  raised_ = {Unknown{}, is_in_users_code() ? span : span_};
  if (!std::exchange(has_given_up_, true)) report_error(failure.error());
  return failure;
}

Status Interpreter::take_step(std::string_view span) {
  heap.spend(1);
  if (has_given_up_) return give_up("", span);
  if (heap.is_exhausted())
    return give_up(cat("the program is over the limit of ", Heap::kMaxSteps, " steps"), span);
  if (depth_ > kMaxDepth)
    return give_up("its calls nest too deeply, as in a recursion that never ends", span);
  if (report.diagnostics.size() >= kMaxDiagnostics)
    return give_up(cat("the program has ", kMaxDiagnostics, " diagnostics"), span);
  return {};
}

Result<Flow> Interpreter::run_raise(const Node& node) {
  const Operand exception = node.children[0] == nullptr ? Operand{} : TRY(evaluate(node[0]));
  const Object* object = exception.value.object();
  const Object* type = object != nullptr && object->is(Object::kInstance) ? object->parent : object;
  const Value* arguments = object == nullptr ? nullptr : object->find("args");
  const bool has_text = arguments != nullptr && arguments->items() != nullptr &&
                        !arguments->items()->empty() && arguments->items()->front().text();
  const std::string text = has_text ? cat(": ", quoted(*arguments->items()->front().text())) : "";
  raised_ = {exception.value};
  if (is_in_users_code()) *raised_ = {exception.value, node.span, calls()};
  return fail(ErrorCode::kRaised,
              cat("This raises ", type == nullptr ? "an exception" : type->name, text, "."));
}

Result<Flow> Interpreter::run_assert(const Node& node) {
  if (TRY(test(node[0])) != false) return Flow::kOn;
  TRY(settle(
      raise("AssertionError", ErrorCode::kRaised, cat(backticked(node[0].span), " is false here.")),
      node[0].span));
  return Flow::kOn;
}

Result<Flow> Interpreter::run_handlers(Nodes handlers, Error error) {
  const Raised raised = std::exchange(raised_, std::nullopt).value_or(Raised{});
  for (const Node* handler : handlers) {
    const Value caught =
        handler->children[0] == nullptr ? Value() : TRY(evaluate((*handler)[0])).value;
    // A library's error is a ValueError, a TypeError or a RuntimeError; we don't model which.
    const bool is_from_library = raised.exception.is<Unknown>();
    if (!is_from_library && builtins::is_instance(raised.exception, caught, true) == false)
      continue;
    const Object* type = caught.object();
    if (is_from_library && type != nullptr &&
        is_one_of(type->name, {"KeyboardInterrupt", "ImportError", "OSError", "StopIteration"}))
      continue;
    if (handler->children[1] != nullptr)
      bind((*handler)[1].text,
           object_of(raised.exception, Object::kInstance) != nullptr ? raised.exception : Value());
    return execute((*handler)[2]);
  }
  raised_ = raised;
  return Failure(std::move(error));
}

Result<Flow> Interpreter::run_try(const Node& node) {
  const Nodes handlers = node.children.subspan(3);
  const size_t unknown_calls = unknown_calls_;
  catchers_ += handlers.empty() ? 0 : 1;
  Result<Flow> flow = execute(node[0]);
  catchers_ -= handlers.empty() ? 0 : 1;
  if (has_given_up_) return flow;
  if (!flow) {
    flow = run_handlers(handlers, std::move(flow).error());
  } else {
    // Code that we don't model may have raised.
    const bool may_have_raised = !handlers.empty() && unknown_calls != unknown_calls_;
    const Flow tried = *flow;
    flow = branch(
        may_have_raised ? std::nullopt : std::optional(true),
        [&] {
          return tried == Flow::kOn && node.children[1] != nullptr ? execute(node[1]) : tried;
        },
        [&] { return run_handlers(handlers.last(1), Error(ErrorCode::kRaised, "", "")); });
  }
  if (node.children[2] == nullptr) return flow;
  auto raised = std::exchange(raised_, std::nullopt);
  const Flow last = TRY(execute(node[2]));
  if (last != Flow::kOn) return last;
  raised_ = std::move(raised);
  return flow;
}

Result<Flow> Interpreter::run_invalid(const Node& node) {
  for (const Node* name : node.children) {
    if (name->is(kAssign) || (find_variable(name->text) == nullptr &&
                              !really_has("builtins", name->text) && !is_usual_alias(name->text)))
      bind(name->text, Unknown{});
  }
  const auto errors = program_->errors();
  const auto found = std::ranges::lower_bound(
      errors, node.span.data(), {}, [](const auto& each) { return each.statement->span.data(); });
  if (found == errors.end() || found->statement != &node) return Flow::kOn;
  raised_ = {Unknown{}, node.text};
  report_error(found->error);
  return Flow::kOn;
}

}  // namespace tensorspec::check
