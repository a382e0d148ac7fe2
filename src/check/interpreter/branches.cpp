// Conditions. Where one is not known, both ways are taken, and only what they share is kept.

#include <algorithm>

#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

}  // namespace

Reach Interpreter::reach() const {
  if (guesses_ != nullptr || annotated.function != nullptr) return Reach::kOnGuesses;
  if (is_certain()) return Reach::kSure;
  return catchers_ == 0 && doubts_ == doubts_of_gpu_ ? Reach::kByAvailability : Reach::kDoubtful;
}

Result<Flow> Interpreter::branch(Condition condition, Step then, Step otherwise) {
  if (condition.holds) return *condition.holds ? then() : otherwise();
  ++doubts_;
  const int on_gpu = condition.cause != nullptr && condition.cause == heap.gpu_availability ? 1 : 0;
  doubts_of_gpu_ += on_gpu;
  const Heap::Moment before(heap);
  const Value pending_result = frame_->result;
  const Supposition supposition(*this);
  Result<Flow> first = then();
  supposition.undo();
  auto first_raised = std::exchange(raised_, std::nullopt);
  Heap::Moment after_first(heap);
  Value first_result = std::exchange(frame_->result, pending_result);
  heap.go_back(before);
  Result<Flow> second = otherwise();
  supposition.undo();
  --doubts_;
  doubts_of_gpu_ -= on_gpu;
  if (has_given_up()) return first ? second : first;
  if (!first || !second) ++doubtful_raises_;
  raised_ = first || second ? std::nullopt : std::move(first_raised);
  // If only one arm fails, we assume that the program takes the other.
  if (!first) return second ? second : first;
  if (second && (*second != Flow::kOn && *first == Flow::kOn))
    frame_->exits.push_back({*second, Heap::Moment(heap), frame_->result, condition.cause});
  if (!second || (*second != Flow::kOn && *first == Flow::kOn)) {
    heap.go_back(after_first);
    frame_->result = std::move(first_result);
    // The other arm returned, so the code that follows may not run.
    if (second == Flow::kReturn) ++doubts_;
    return first;
  }
  if (*first == Flow::kOn) {
    heap.merge(after_first, condition.cause);
  } else {
    frame_->exits.push_back(
        {*first, std::move(after_first), std::move(first_result), condition.cause});
    if (*first == Flow::kReturn && *second == Flow::kOn) ++doubts_;
  }
  return second;
}

Result<Value> Interpreter::choose(Condition condition, Callback<Result<Value>()> then,
                                  Callback<Result<Value>()> otherwise) {
  if (condition.holds) return *condition.holds ? then() : otherwise();
  std::optional<Value> chosen;
  const auto take = [&](Callback<Result<Value>()> side) -> Result<Flow> {
    const Value value = TRY(side());
    chosen = chosen ? heap.join(*chosen, value, condition.cause) : value;
    return Flow::kOn;
  };
  TRY(branch(condition, [&] { return take(then); }, [&] { return take(otherwise); }));
  return chosen.value_or(Value());
}

std::optional<Result<Value>> Interpreter::for_each_choice(
    const Operand& operand, Callback<Result<Value>(const Operand&)> work, size_t first) {
  const auto* unknown = operand.value.as<Unknown>();
  if (unknown == nullptr || unknown->choices == nullptr) return std::nullopt;
  const std::vector<Value>& choices = unknown->choices->contents.values;
  const auto is_last = first + 1 == choices.size() ? std::optional(true) : std::nullopt;
  const auto work_on_first = [&] {
    Result<Value> result = work({choices[first], operand.span});
    // What is added to the joined result would reach none of them, and an empty one is for adding
    // to.
    if (result && is_empty_collection(*result)) heap.forget(*result, operand.value.cause());
    return result;
  };
  return choose({is_last, operand.value.cause()}, work_on_first,
                [&] { return *for_each_choice(operand, work, first + 1); });
}

Result<Flow> Interpreter::rejoin(Flow kind, size_t first, Result<Flow> last) {
  if (has_given_up()) return last;
  std::vector<Exit> joining;
  std::vector<Exit> others;
  for (std::vector<Exit>& exits = frame_->exits; exits.size() > first; exits.pop_back())
    (exits.back().flow == kind ? joining : others).push_back(std::move(exits.back()));
  for (Exit& exit : others) frame_->exits.push_back(std::move(exit));
  bool arrives = last == Flow::kOn || last == kind;
  if (!arrives && joining.empty()) return last;
  if (!arrives && last) frame_->exits.push_back({*last, Heap::Moment(heap), frame_->result});
  for (const Exit& exit : joining) {
    if (kind == Flow::kReturn)
      frame_->result = arrives ? heap.join(frame_->result, exit.value, exit.cause) : exit.value;
    if (std::exchange(arrives, true)) {
      heap.merge(exit.moment, exit.cause);
    } else {
      raised_.reset();
      heap.go_back(exit.moment);
    }
  }
  return Flow::kOn;
}

Result<std::optional<bool>> Interpreter::matches(const Node& pattern, const Operand& subject) {
  if (pattern.is(kName) || pattern.is(kNamed)) {
    bind((pattern.is(kName) ? pattern : pattern[0]).text, subject.value);
    return pattern.is(kName) ? true : matches(pattern[1], subject);
  }
  if (pattern.is(kBinary) && pattern.text == "|") {
    TRY(take_step(pattern.span));
    ++depth_;
    const auto either = std::array{matches(pattern[0], subject), matches(pattern[1], subject)};
    --depth_;
    const auto [a, b] = std::array{TRY(either[0]), TRY(either[1])};
    return a == true || b == true ? std::optional(true) : a && b ? a : std::nullopt;
  }
  const auto* items = subject.value.items();
  const bool is_sequence = (pattern.is(kTuple) || pattern.is(kList)) &&
                           !std::ranges::contains(pattern.children, kStarred, &Node::kind);
  if (is_sequence && items != nullptr && items->size() != pattern.children.size()) return false;
  const bool has_parts = std::ranges::contains(
      std::array{kTuple, kList, kDict, kPair, kCall, kKeyword, kStarred, kDoubleStarred},
      pattern.kind);
  if (!has_parts) return equals(TRY(evaluate(pattern)).value, subject.value);
  const std::vector<Value> parts =
      is_sequence && items != nullptr ? *items : std::vector<Value>(pattern.children.size());
  std::optional<bool> all = is_sequence && items != nullptr ? std::optional(true) : std::nullopt;
  for (size_t i = pattern.is(kCall) || pattern.is(kPair) ? 1 : 0; i < parts.size(); ++i) {
    const auto each = TRY(matches(pattern[i], {parts[i], subject.span}));
    if (each == false) return false;
    if (!each) all.reset();
  }
  return all;
}

Result<Flow> Interpreter::run_cases(const Operand& subject, Nodes cases) {
  if (cases.empty()) return Flow::kOn;
  const Node& first = *cases[0];
  TRY(take_step(first.span));
  std::optional<bool> applies = TRY(matches(first[0], subject));
  if (applies != false && first.children[1] != nullptr) {
    const auto guard = TRY(test(first[1])).holds;
    if (guard != true) applies = guard;
  }
  ++depth_;
  Result<Flow> flow = branch(
      {applies, cause_among({&subject, 1})}, [&] { return execute(first[2]); },
      [&] { return run_cases(subject, cases.subspan(1)); });
  --depth_;
  return flow;
}

}  // namespace tensorspec::check
