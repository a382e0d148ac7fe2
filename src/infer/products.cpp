#include "infer/attempt.h"
#include "infer/infer.h"
#include "ops/einsum.h"
#include "ops/matmul.h"

namespace tensorspec::infer {
namespace {

using ops::Equation;

Failure explain_einsum(const Attempt& attempt, const Equation& equation, ops::Mismatch mismatch) {
  using enum ops::Mismatch::Kind;
  if (mismatch.kind == kSizes) {
    return attempt.refuse(mismatch,
                          "Axes with one letter must be equal, but for a 1 in another operand.");
  }
  if (mismatch.kind == kBroadcast) {
    // The rule counts from the first axis that "..." stands for.
    for (ops::Place& place : mismatch.places)
      place.axis += equation.inputs[place.operand].find(Equation::kBatch);
    return attempt.refuse(mismatch, "The axes that \"...\" stands for must broadcast.");
  }
  const size_t operand = mismatch.places[0].operand;
  return attempt.clash({"operand ", operand, " has rank ", mismatch.amounts[0].size(), ", but ",
                        count_of(mismatch.amounts[1].size(), "letter")},
                       "Each axis needs a letter, unless \"...\" stands for it.");
}

}  // namespace

Result<Shape> matmul(Shapes operands) {
  using enum ops::Mismatch::Kind;
  auto result = ops::matmul(operands[0], operands[1], ops::Vectors::kPromoted);
  if (result) return *std::move(result);
  const auto kind = result.error().kind;
  return Attempt{"multiply", operands, " by "}.refuse(
      result.error(), kind == kSizes       ? "[..., n, k] times [..., k, m] needs the same k."
                      : kind == kBroadcast ? "The axes before the last two must broadcast."
                                           : "A matrix product takes no scalars.");
}

Result<Shape> einsum(std::string_view text, Shapes operands) {
  const Attempt attempt{"take einsum", operands, " with ", text};
  const auto equation = ops::parse_equation(text);
  if (!equation)
    return attempt.misuse({equation.error().message}, "Write it as in \"...ij,jk->...ik\".");
  if (equation->inputs.size() != operands.size()) {
    return attempt.misuse({"the equation has ", count_of(std::ssize(equation->inputs), "input"),
                           ", for ", count_of(std::ssize(operands), "shape")},
                          "Give one shape for each input.");
  }
  auto result = ops::einsum(*equation, operands, ops::Ones::kStretch);
  if (!result) return explain_einsum(attempt, *equation, result.error());
  const size_t batch_rank = ops::batch_rank(*equation, operands);
  if (batch_rank > 0 && equation->output && !equation->output->contains(Equation::kBatch)) {
    return attempt.clash(
        {"\"...\" stands for ", count_axes(batch_rank), ", but the output lacks it"},
        "Only axes with letters are summed.");
  }
  return *std::move(result);
}

}  // namespace tensorspec::infer
