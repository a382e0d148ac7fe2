#include "check/evaluator.h"

#include <algorithm>

#include "base/limits.h"
#include "base/nearest.h"
#include "base/text.h"
#include "check/attributes.h"
#include "check/functions.h"
#include "check/operators.h"
#include "check/ops/ops.h"
#include "check/python_numbers.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

constexpr size_t kBudget = 4 * kMaxItems;
constexpr size_t kMaxDiagnostics = 1000;
// Past this many names, looking for a near miss costs more than it is worth.
constexpr size_t kMaxNamesCompared = 500;

Result<Value> sequence_of(Sequence::Kind kind, std::span<const Operand> operands) {
  std::vector<Value> items;
  items.reserve(operands.size());
  for (const Operand& operand : operands) items.push_back(operand.value);
  return make_sequence(kind, std::move(items));
}

Text string_of(std::string_view literal) {
  strip_prefix(literal, "f");
  const size_t quotes = literal.size() >= 6 && literal[0] == literal[1] ? 3 : 1;
  return {literal.substr(quotes, literal.size() - 2 * quotes)};
}

}  // namespace

Evaluator::Evaluator(Report& report) : report_(report) {
  bind("tf", Module{"tf", true});
  bind("True", Boolean{true});
  bind("False", Boolean{false});
}

const Value* Evaluator::find(std::string_view name) const {
  const auto found = scope_.find(name);
  return found == scope_.end() ? nullptr : &found->second;
}

void Evaluator::excuse(std::string_view name) {
  if (find_function("", name) == nullptr) scope_.try_emplace(name, Poison{});
}

Operand Evaluator::evaluate(const Expression& expression) {
  std::vector<Operand> stack;
  stack.reserve(16);
  for (const Node& node : expression) {
    if (node.kind == kKeyword) {
      stack.back().keyword = node.text;
      continue;
    }
    const auto operands = std::span<const Operand>(stack).last(node.arity);
    const bool is_poisoned =
        std::ranges::any_of(operands, [](const Operand& x) { return x.value.is<Poison>(); });
    Value value = is_poisoned ? Poison{} : or_poison(apply(node, operands), node.span, operands);
    // A method such as `append` may have changed the list.
    if (node.kind == kAttribute && value.is<Poison>() && operands[0].value.items() != nullptr)
      bind(operands[0].span, Poison{});
    if (!spend(weight_of(value), node.span)) return {Poison{}, node.span};
    stack.erase(stack.end() - node.arity, stack.end());
    stack.push_back({std::move(value), node.span});
  }
  return std::move(stack.back());
}

Result<Value> Evaluator::apply(const Node& node, std::span<const Operand> operands) {
  const Site site{report_, node.span};
  // clang-format off
  switch (node.kind) {
    case kName:      return look_up(node.text);
    case kSizeName:  return report_.sizes.named(node.text);
    case kNumber:    return read_number(node.text);
    case kString:    return string_of(node.text);
    case kEllipsis:  return Ellipsis{};
    case kUnary:     return unary_operator(site, node.text, operands[0]);
    case kBinary:    return binary_operator(site, node.text, operands[0], operands[1]);
    case kList:      return sequence_of(Sequence::Kind::kList, operands);
    case kTuple:     return sequence_of(Sequence::Kind::kTuple, operands);
    case kSlice:     return sequence_of(Sequence::Kind::kSlice, operands);
    case kAttribute: return attribute_of(site, operands[0], node.text);
    case kIndex:     return subscript(site, operands[0], operands[1]);
    case kCall:      return call(site, operands[0], operands.subspan(1));
    default:         return None{};
  }
  // clang-format on
}

Result<Value> Evaluator::look_up(std::string_view name) {
  if (const Value* value = find(name)) return *value;
  if (const Function* builtin = find_function("", name)) return Callable{builtin};
  Nearest nearest(name);
  if (scope_.size() <= kMaxNamesCompared && name.size() > 2) {
    for (const auto& entry : scope_) nearest.consider(entry.first);
  }
  // Once is enough to say so.
  bind(name, Poison{});
  if (is_one_of(name, {"np", "numpy", "torch", "jnp", "jax", "keras", "layers", "math"}))
    return foreign_module(name, "");
  if (is_one_of(name, {"max", "min", "sum", "abs", "round", "range", "zip", "sorted", "reversed",
                       "str", "self"})) {
    return fail(ErrorCode::kUnsupported, cat("Python's ", backticked(name), " is not supported."),
                "Write the value out, or declare it as an input.");
  }
  return fail(ErrorCode::kUndefinedName, cat(backticked(name), " is not defined."),
              nearest.best().empty() ? cat("Declare an input before its first use, as in ",
                                           backticked(cat(name, ": float32[batch, 3]")), ".")
                                     : cat("Did you mean ", backticked(nearest.best()), "?"));
}

Value Evaluator::or_poison(Result<Value> result, std::string_view span,
                           std::span<const Operand> operands) {
  if (result && result->is<Tensor>() && result->as<Tensor>()->rank() > kMaxRank) {
    result = rank_too_large(result->as<Tensor>()->rank());
  }
  if (result) return *std::move(result);
  Error& error = result.error();
  report_.diagnostics.push_back({true, name_of(error.code), std::move(error.message),
                                 std::move(error.help), span, labels_of(operands)});
  return Poison{};
}

bool Evaluator::spend(size_t amount, std::string_view span) {
  spent_ += amount;
  if (spent_ > kBudget)
    give_up(cat("its values hold more than ", kBudget, " sizes and items in all"), span);
  if (report_.diagnostics.size() >= kMaxDiagnostics)
    give_up(cat("it has ", kMaxDiagnostics, " diagnostics"), span);
  return !gave_up_;
}

void Evaluator::give_up(std::string_view reason, std::string_view span) {
  if (std::exchange(gave_up_, true)) return;
  or_poison(fail(ErrorCode::kLimitExceeded,
                 cat("Checking stops here, because the program is over a limit: ", reason, ".")),
            span);
}

}  // namespace tensorspec::check
