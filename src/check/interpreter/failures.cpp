// What becomes of a failure, and the limits.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/report/tensor_lines.h"
#include "check/rules/origins/advice.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"
#include "python/targets.h"

#include "base/limits.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMaxDiagnostics = 1000;
// Of expressions, blocks, loops and calls together. It keeps the engine's own stack from running
// out.
constexpr int kMaxDepth = 600;
// An installed package stops this much sooner, so that the script can go on.
constexpr int kDepthSpared = 100;
constexpr size_t kStepsBetweenPolls = 20'000;

bool runs_ahead(const Frame* frame) {
  for (; frame != nullptr; frame = frame->caller) {
    if (frame->generation.is_ahead && frame->function != nullptr) return true;
  }
  return false;
}

// A default of None or of a string often only stands for a flag that has to be given.
const Loss* placeholder_among(Operands operands) {
  for (const Operand& operand : operands) {
    const Loss* cause = operand.value.cause();
    if (cause != nullptr && cause->kind == Loss::kDefault &&
        (operand.value.is<None>() || operand.value.is<Text>()))
      return cause;
  }
  return nullptr;
}

}  // namespace

std::vector<Span> Interpreter::calls() const {
  std::vector<Span> spans;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    const bool is_users = frame->function != nullptr && frame->function->is_in_project();
    if (is_users && (spans.empty() || spans.back().text().data() != frame->call_span.text().data()))
      spans.push_back(frame->call_span);
  }
  std::ranges::reverse(spans);
  return spans;
}

Failure Interpreter::raise(std::string_view exception, ErrorCode code, std::string_view message,
                           std::string_view help) {
  raised_ = {helper(exception).value};
  return fail(code, message, help);
}

Result<Value> Interpreter::call_as_a_whole(const Operand& callee, Operands arguments) {
  ++catchers_;
  Result<Value> result = call(callee, arguments);
  --catchers_;
  if (!result && raised_ && raised_->span.is_in_project())
    raised_->advice.labels.push_back({std::exchange(raised_->span, {}), "it fails here"});
  return result;
}

Advice& Interpreter::advice() {
  if (!raised_) raised_.emplace();
  return raised_->advice;
}

std::string Interpreter::subject() const {
  if (std::string layer = layers.subject(operation_); !layer.empty()) return layer;
  const bool is_call = operation_ != nullptr && operation_->is(Node::Kind::kCall);
  return backticked(is_call ? (*operation_)[0].span : span_);
}

void Interpreter::report_error(Error error) {
  Raised raised = std::exchange(raised_, std::nullopt).value_or(Raised{});
  if (visit_ != nullptr) visit_->has_fault = true;
  report.add(Diagnostic{true, error.code, std::move(error.message), std::move(error.help),
                        raised.span, std::move(raised.advice.labels), std::move(raised.calls),
                        std::move(raised.advice.operands), std::move(raised.advice.fixes),
                        std::move(raised.advice.suspects)});
}

Result<Value> Interpreter::settle(Result<Value> result, Span span, Operands operands) {
  if (result && result->is<Tensor>() && result->as<Tensor>()->rank() > kMaxRank)
    result = rank_too_large(result->as<Tensor>()->rank());
  if (result || has_given_up()) return result;
  Error& error = result.error();
  if (error.code == ErrorCode::kUnmodelled) return lose_unmodelled(error.message, span, operands);
  if (frame_->scope->is_modelled() && !is_stand_in(running_module().name)) return result;
  if (!is_in_users_code()) {
    note_failure_in_package(error, span);
    // A branch that fails is taken not to run, which our own misreading must not decide.
    const bool may_be_misread = error.code != ErrorCode::kRaised && !is_about_types(error) &&
                                error.code != ErrorCode::kLimitExceeded;
    if (!may_be_misread || doubts_ == 0 || catchers_ > 0) return result;
    return lose_unmodelled(cat("all that ", subject(), " does"), span, {});
  }
  if (!raised_) raised_.emplace();
  const bool is_placed = raised_->span.file() != nullptr;
  if (!is_placed && raised_->in_package) {
    if (auto unknown = excuse_failure(error, span, operands)) return *std::move(unknown);
  }
  if (!is_placed && error.code != ErrorCode::kUndefinedName && !has_tensor_among(operands) &&
      runs_ahead(frame_))
    return lose_unmodelled("what happens between this generator's items", span, {});
  if (!is_placed) {
    raised_->span = span;
    raised_->calls = calls();
    std::vector<Operand> known(operands.begin(), operands.end());
    for (Operand& each : known) each.value = as_now_known(each.value);
    std::vector<Label> own = labels_of(known);
    for (Label& label : variables.take_labels()) {
      if (error.code == ErrorCode::kShapeMismatch)
        raised_->advice.labels.push_back(std::move(label));
    }
    raised_->advice.labels.insert(raised_->advice.labels.begin(), own.begin(), own.end());
    if (tracer.is_on() && error.code == ErrorCode::kShapeMismatch)
      advise_by_origins({*this, span}, raised_->advice);
    if (error.code == ErrorCode::kUndefinedName) raised_->flag = deciding_flag_;
    if (raised_->flag == nullptr && !is_about_types(error))
      raised_->flag = placeholder_among(operands);
  }
  if (!is_certain() && error.code != ErrorCode::kLimitExceeded) return result;
  if (raised_->flag == nullptr && is_a(raised_->exception, "SystemExit")) return result;
  return settle_for_good(std::move(error), operands);
}

// The failure goes no further. It is an error only if the real program would have it too.
Value Interpreter::settle_for_good(Error error, Operands operands) {
  const Span span = raised_->span;
  if (raised_->loss != nullptr) raised_->loss->kind = Loss::kFault;
  const Loss* cause = nullptr;
  if (error.code == ErrorCode::kLimitExceeded) {
    cause =
        report.lose({Loss::kLimitExceeded, std::move(error.message), span, std::move(error.help)});
  } else if (const Loss* flag = raised_->flag) {
    // The script is run again, with any value for the flag.
    report.premises.required_flags.try_emplace(
        flag->message, Loss{Loss::kMayFail,
                            cat("The program stops here unless ", backticked(flag->message),
                                " is given. ", error.message),
                            span, "Give the script its arguments, to check it with them."});
  } else {
    report_error(std::move(error));
  }
  raised_.reset();
  if (cause == nullptr) cause = report.lose({Loss::kFault, "", span});
  return Value(Unknown{.may_be_tensor = has_tensor_among(operands)}).because(cause);
}

// A fault has cut the statement short, so what its blocks would have bound or returned is `lost`.
void Interpreter::abandon_blocks(const Node& statement, const Value& lost) {
  using enum Node::Kind;
  if (statement.is(kFunction) || statement.is(kClass)) return;
  for (const Node* block : blocks_of(statement)) {
    for (const Node* each : block->children) {
      if (each->is(kReturn)) frame_->exits.push_back({Flow::kReturn, Heap::Moment(heap), lost});
      abandon_blocks(*each, lost);
      for (size_t i = 0; each->is(kAssign) && i + 1 < each->children.size(); ++i) {
        for (const std::string_view name : python::names_bound_by(each->children[i]))
          bind(name, lost);
      }
    }
  }
}

Failure Interpreter::give_up(std::string_view reason, Span span) {
  const Failure failure =
      fail(ErrorCode::kLimitExceeded, cat("Checking stops here, because ", reason, "."));
  if (!has_given_up())
    report.stop = report.lose(
        {Loss::kLimitExceeded, failure.error().message, span.is_in_project() ? span : span_});
  return failure;
}

Status Interpreter::take_step(Span span) {
  heap.spend(1);
  if (heap.steps() > next_poll_) {
    // With no steps left, every loop, trial and further run ends by itself.
    if (workspace.host.is_cancelled()) heap.spend(Heap::kMaxSteps);
    next_poll_ = heap.steps() + kStepsBetweenPolls;
  }
  if (has_given_up()) return give_up("", span);
  if (heap.is_exhausted())
    return give_up(cat("the program is over the limit of ", Heap::kMaxSteps, " steps"), span);
  const bool is_package_spent =
      heap.package_deadline != 0 && frame_->scope->origin == Origin::kInstalled &&
      (heap.steps() > heap.package_deadline || depth_ > kMaxDepth - kDepthSpared);
  if (is_package_spent)
    return fail(ErrorCode::kLimitExceeded, "It takes too many steps, or nests too deeply.");
  if (depth_ > kMaxDepth)
    return give_up("its calls nest too deeply, as in a recursion that never ends", span);
  if (report.diagnostics.size() >= kMaxDiagnostics)
    return give_up(cat("the program has ", kMaxDiagnostics, " diagnostics"), span);
  return {};
}

Result<Flow> Interpreter::run_invalid(const Node& node) {
  const Value unknown = Value().because(report.lose({Loss::kFault, "", node.span}));
  for (const Node* name : node.children) {
    if (name->is(Node::Kind::kAssign) ||
        (find_variable(name->text) == nullptr && !really_has("builtins", name->text) &&
         meaning_of_alias(name->text).empty()))
      bind(name->text, unknown);
  }
  const auto errors = node.span.file()->errors();
  const auto found = std::ranges::lower_bound(
      errors, node.span.start(), {}, [](const auto& each) { return each.statement->span.start(); });
  if (found != errors.end() && found->statement == &node) report_syntax_error(*found);
  return Flow::kOn;
}

}  // namespace tensorspec::check
