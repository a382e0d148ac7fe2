// Running an installed package's source, which we may misread and which may be vast.

#include <numeric>

#include "check/interpreter/interpreter.h"
#include "check/workspace/definitions.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

// "zoo/layers/mlp.py, line 40".
std::string place_of(Span span, const Workspace& workspace) {
  std::string_view path = span.file()->path();
  for (const std::string& folder : workspace.settings.site_packages)
    strip_prefix(path, cat(folder, "/"));
  return cat(path, ", line ", span.file()->line_at(span.start()));
}

}  // namespace

std::optional<Value> Interpreter::stand_in(const Object& module, std::string_view name) {
  const std::string_view stand_ins = stand_ins_for(top_of(module.name));
  if (stand_ins.empty() || module.origin != Origin::kInstalled || name.starts_with("__"))
    return std::nullopt;
  if (auto own = own_member(stand_ins, name)) return own;
  const auto by_pattern = own_member(stand_ins, "__getattr__");
  const Value found =
      by_pattern ? call({*by_pattern}, std::array{Operand{Text{name}}}).value_or(None{}) : None{};
  return found.is<None>() ? std::nullopt : std::optional(found);
}

bool Interpreter::is_stood_in_for(const Node& statement, Object& module) {
  if (!statement.is(Node::Kind::kFunction) && !statement.is(Node::Kind::kClass)) return false;
  const std::string_view stand_ins = stand_ins_for(top_of(module.name));
  if (stand_ins.empty() || !definitions_in(*model_of(stand_ins)).contains(statement[0].text) ||
      statement[0].text.starts_with("__"))
    return false;
  deferred_[&module].by_name[statement[0].text] = {};
  return true;
}

Value Interpreter::as_at_import(Object& module, Callback<Result<Value>()> work) {
  Frame frame{&module, frame_};
  frame_ = &frame;
  auto outer = std::tuple(std::exchange(doubts_, 0), std::exchange(catchers_, 0),
                          std::exchange(visit_, nullptr), std::exchange(guesses_, nullptr),
                          std::exchange(raised_, std::nullopt), unknown_calls_);
  const Result<Value> result = run_in_package(work);
  std::tie(doubts_, catchers_, visit_, guesses_, raised_, unknown_calls_) = std::move(outer);
  frame_ = frame.caller;
  return result.value_or(Value());
}

// One call may take half of the steps that are left, so that the script always goes on.
Result<Value> Interpreter::run_in_package(Callback<Result<Value>()> work, Operands arguments) {
  if (heap.package_deadline != 0) return work();
  const size_t start = heap.steps();
  heap.package_deadline = std::midpoint(start, Heap::kMaxSteps);
  Result<Value> result = work();
  heap.package_deadline = 0;
  heap.steps_in_packages += heap.steps() - start;
  if (!result && raised_ && raised_->in_package && !has_tensor_among(arguments) &&
      !arguments.empty())
    raised_->in_package->half_changed = layer_of(arguments[0].value);
  return result;
}

// A failure begins in a package's source, or passes through it or our stand-ins for the first time.
void Interpreter::note_failure_in_package(const Error& error, Span span) {
  if (!raised_) raised_.emplace();
  if (raised_->span.file() != nullptr || raised_->in_package) return;
  const bool is_source = frame_->scope->origin == Origin::kInstalled;
  // Our stand-ins find a clash only on purpose.
  if (!is_source && is_about_types(error)) return;
  const bool refuses_sizes = error.code == ErrorCode::kRaised && has_compared_sizes_ && is_source &&
                             has_tensor_among(frame_->arguments);
  raised_->in_package = {is_source ? span : Span(), is_about_types(error) || refuses_sizes};
}

// Empty if the failure is the user's doing. Any other may come of our misreading the package.
std::optional<Value> Interpreter::excuse_failure(Error& error, Span span, Operands operands) {
  const auto [inside, is_about_sizes, half_changed] = *raised_->in_package;
  const std::string place = inside.file() == nullptr ? "" : place_of(inside, workspace);
  if (is_about_sizes && has_tensor_among(operands)) {
    error.help = cat("It fails in ", place, ".", error.help.empty() ? "" : " ", error.help);
    return std::nullopt;
  }
  raised_.reset();
  const Loss* cause = report.lose(
      {Loss::kSkipped,
       cat("The checker cannot follow ", backticked(span), " to its end, so this is unknown."),
       span, place.empty() ? "" : cat("It stops in ", place, ". ", error.message)});
  // What was cut short may have been changing what it was given.
  for (const Operand& operand : operands) heap.forget(operand.value, cause);
  if (half_changed != nullptr) heap.wipe(*half_changed, cause);
  if (has_tensor_among(operands)) reach_tensor(cause);
  return Value(Unknown{.may_be_tensor = has_tensor_among(operands)}).because(cause);
}

}  // namespace tensorspec::check
