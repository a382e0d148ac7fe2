// Following each loss of precision through the values that it spoils, to see if it reaches a
// tensor.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

bool is_tensor_like(const Value& value) {
  if (const auto* unknown = value.as<Unknown>()) return unknown->may_be_tensor;
  const Object* list = value.object();
  const bool has_items = list != nullptr && list->is_sequence() && !list->contents.values.empty();
  return (has_items ? list->contents.values[0] : value).is<Tensor>();
}

size_t count_unknown_sizes(const Value& value) {
  const auto* items = value.items();
  const auto* tensor = (items != nullptr && !items->empty() ? items->front() : value).as<Tensor>();
  if (tensor == nullptr) return 0;
  return tensor->is_open() ? SIZE_MAX : std::ranges::count_if(tensor->dims(), &Dim::unknown);
}

bool is_default(const Value& value) {
  return value.cause() != nullptr && value.cause()->kind == Loss::kDefault;
}

}  // namespace

// Gives an operation's result the cause that its operands have.
Value Interpreter::trace(Value result, Operands operands, bool is_on_tensors) {
  if (!result.is_vague()) {
    const bool is_scalar =
        result.is<Boolean>() || result.is<Size>() || result.is<Real>() || result.is<Text>();
    const auto flag =
        is_scalar ? std::ranges::find_if(operands, is_default, &Operand::value) : operands.end();
    return flag == operands.end() ? result : result.because(flag->value.cause());
  }
  const Loss* cause = result.cause() != nullptr ? result.cause() : cause_among(operands);
  if (const auto* tensor = result.as<Tensor>()) {
    if (cause == nullptr || !is_on_tensors) return result;
    // A size that is lost once is told once, and what follows is checked by the sizes that are
    // left.
    const size_t unknown = count_unknown_sizes(result);
    const bool is_new = std::ranges::all_of(
        operands, [&](const Operand& each) { return count_unknown_sizes(each.value) < unknown; });
    if (is_new) reach_tensor(cause);
    return tensor->is_open() ? result.because(cause) : result;
  }
  if (const auto* unknown = result.as<Unknown>(); unknown != nullptr && is_on_tensors &&
                                                  !unknown->may_be_tensor &&
                                                  !is_harmless(unknown->path)) {
    Unknown marked = *unknown;
    marked.may_be_tensor = true;
    result = marked;
  }
  return result.because(cause);
}

// `what` is empty if the cause is among the operands.
Value Interpreter::lose_unmodelled(std::string_view what, Span span, Operands operands) {
  raised_.reset();
  const Operands given = is_in_users_code() ? Operands() : frame_->arguments;
  const bool follows_from_unknown =
      what.empty() ||
      std::ranges::any_of(given, [](const Operand& each) { return each.value.is<Unknown>(); });
  const Loss* cause = follows_from_unknown ? cause_among(operands) : nullptr;
  if (follows_from_unknown && cause == nullptr) cause = cause_among(given);
  if (cause == nullptr && !what.empty())
    cause = report.lose({Loss::kSkipped,
                         cat("The checker does not model ", what, ", so this is unknown."),
                         is_in_users_code() ? span : span_});
  return Value().because(cause);
}

// For an unknown value that has come into the user's code with no cause.
const Loss* Interpreter::explain_unknown(const Value& value, Span span) {
  const std::string_view path = value.is<Unknown>() ? value.as<Unknown>()->path : "";
  return report.lose(
      {Loss::kSkipped,
       path.empty() || path == kSomeDType
           ? "This depends on a value that is not known, so it is unknown."
           : cat("The checker does not model ", path.contains(' ') ? cat(path) : backticked(path),
                 ", so this is unknown."),
       span});
}

void Interpreter::reach_tensor(const Loss* cause) {
  if (visit_ == nullptr) return;
  if (cause == nullptr) cause = explain_unknown(Value(), span_);
  if (!std::ranges::contains(visit_->losses, cause)) visit_->losses.push_back(cause);
}

// Each value that the user's statement computes or binds comes here.
void Interpreter::observe(const Value& value) {
  if (visit_ == nullptr) return;
  if (value.is<Tensor>()) {
    visit_->has_tensor = true;
    deciding_flag_ = nullptr;
    if ((value.cause() != nullptr && value.is_vague()) || value.as<Tensor>()->has_open_dtype)
      reach_tensor(value.cause());
  } else if (value.is<Unknown>() && value.as<Unknown>()->may_be_tensor) {
    reach_tensor(value.cause());
  }
}

void Interpreter::finish_visit(const Node& statement, Visit visit, const Result<Flow>& flow) {
  // A `raise` is the program's own choice. Any other failure that we can't report as certain must
  // not pass in silence.
  const bool has_failed =
      !flow && (flow.error().code != ErrorCode::kRaised || statement.is(Node::Kind::kAssert));
  if (has_failed && visit.has_tensor && has_given_up()) {
    visit.losses.push_back(report.stop);
  } else if (has_failed && visit.has_tensor && guesses_ != nullptr && doubts_ == 0) {
    visit.losses.push_back(&guesses_->cause());
  } else if (has_failed && visit.has_tensor && raised_ && raised_->span.file() != nullptr) {
    if (raised_->loss == nullptr)
      raised_->loss =
          report.lose({.kind = Loss::kMayFail,
                       .message = cat(doubts_ > 0 ? "If the program gets here, this fails. "
                                                  : "This fails, and is caught. ",
                                      flow.error().message),
                       .span = raised_->span,
                       .help = flow.error().help});
    visit.losses.push_back(raised_->loss);
  }
  for (const Loss* loss : visit.losses) report.notes.insert(loss);
  report.outcomes[&statement].add({visit.has_tensor && (visit.has_fault || visit.losses.empty()),
                                   visit.losses.empty() ? nullptr : visit.losses[0]});
}

bool has_tensor_among(Operands operands) {
  return std::ranges::any_of(operands, is_tensor_like, &Operand::value);
}

}  // namespace tensorspec::check
