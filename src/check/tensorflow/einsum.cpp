#include "ops/einsum.h"

#include <algorithm>

#include "base/text.h"
#include "check/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {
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

Result<Value> einsum(const Call& call) {
  constexpr char kBatch = ops::Equation::kBatch;
  const auto* text = call["equation"].value.as<Text>();
  if (call["equation"].value.is<Unknown>() || (text != nullptr && !text->is_known))
    return unmodelled();
  if (text == nullptr) return call.invalid("the equation must be a string, as in \"ij,jk->ik\"");
  auto equation = ops::parse_equation(text->value);
  if (!equation) return call.invalid(equation.error().message);
  if (equation->inputs.size() != call.rest().size()) {
    return call.invalid(cat("the equation has ", equation->inputs.size(),
                            " inputs, but the call has ", call.rest().size()));
  }
  std::vector<TensorOperand> inputs;
  std::vector<Shape> shapes;
  for (const Operand& operand : call.rest()) {
    inputs.push_back(
        {TRY(to_tensor(operand, inputs.empty() ? std::nullopt : std::optional(inputs[0].dtype))),
         operand.span});
    shapes.push_back(inputs.back().shape);
  }
  // With no arrow, TensorFlow counts "..." as a letter like any other.
  const auto has_batch = [](const std::string& labels) { return labels.contains(kBatch); };
  if (!equation->output && std::ranges::count_if(equation->inputs, has_batch) > 1)
    equation->output = ops::implicit_output(*equation).substr(1);
  const auto shape = ops::einsum(*equation, shapes, ops::Ones::kClash);
  if (!shape) return clash(call, *equation, inputs, shape.error());
  if (equation->output && !has_batch(*equation->output) && ops::batch_rank(*equation, shapes) > 0)
    return call.mismatch("the output needs \"...\" too");
  return Tensor{inputs[0].dtype, *shape};
}

}  // namespace tensorspec::check::tensorflow
