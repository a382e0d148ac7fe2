#include "check/rules/einsum.h"

namespace tensorspec::check {
namespace {

char letter_at(std::string_view labels, size_t rank, size_t axis) {
  return axis < labels.find(ops::Equation::kBatch) ? labels[axis]
                                                   : labels[labels.size() - (rank - axis)];
}

Failure clash(const Call& call, const ops::Equation& equation,
              std::span<const TensorOperand> inputs, const ops::Mismatch& mismatch) {
  using enum ops::Mismatch::Kind;
  const auto& [kind, sizes, places] = mismatch;
  const TensorOperand& first = inputs[places[0].operand];
  const TensorOperand& second = inputs[places[1].operand];
  if (kind == kBroadcast) return call.mismatch("the axes that \"...\" stands for do not broadcast");
  if (kind != kSizes)
    return call.mismatch(cat("the equation names ", to_string(sizes[1]),
                             " axes of an operand, but ", first.statement()));
  const char letter = letter_at(equation.inputs[places[0].operand], first.rank(), places[0].axis);
  return call.mismatch(cat(quoted({&letter, 1}), " is both ", to_string(sizes[0]), " and ",
                           to_string(sizes[1]), ", because ", first.statement(),
                           &first == &second ? "" : cat(" and ", second.statement())));
}

}  // namespace

Result<ops::Equation> read_equation(const Call& call, size_t inputs) {
  const Value& written = call[0].value;
  if (written.is<Unknown>() || (written.is<Text>() && !written.text())) return unmodelled();
  if (!written.text()) return call.invalid("the equation must be a string, as in \"ij,jk->ik\"");
  auto equation = ops::parse_equation(*written.text());
  if (!equation) return call.invalid(equation.error().message);
  if (equation->inputs.size() == inputs) return equation;
  return call.invalid(
      cat("the equation has ", equation->inputs.size(), " inputs, but the call has ", inputs));
}

Result<Shape> contract(const Call& call, const ops::Equation& equation,
                       std::span<const TensorOperand> inputs, ops::Ones ones) {
  std::vector<Shape> shapes;
  shapes.reserve(inputs.size());
  for (const TensorOperand& input : inputs) shapes.push_back(input.shape);
  const auto shape = ops::einsum(equation, shapes, ones);
  if (!shape) {
    call.clash(shape.error(), multiples_in(call.library()));
    return clash(call, equation, inputs, shape.error());
  }
  const bool drops_batch = equation.output && !equation.output->contains(ops::Equation::kBatch);
  if (drops_batch && !call.library().einsum_sums_batch && ops::batch_rank(equation, shapes) > 0)
    return call.mismatch("the output needs \"...\" too");
  return *shape;
}

}  // namespace tensorspec::check
