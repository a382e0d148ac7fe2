#include "ops/einsum.h"

#include <algorithm>

#include "base/text.h"
#include "check/ops/ops.h"

namespace tensorspec::check::ops {
namespace {

Failure clash(const Call& call, std::span<const TensorOperand> inputs,
              const rules::Mismatch& mismatch) {
  using enum rules::Mismatch::Kind;
  const auto& [kind, sizes, places] = mismatch;
  const TensorOperand& first = inputs[places[0].operand];
  const TensorOperand& second = inputs[places[1].operand];
  if (kind == kBroadcast) return call.mismatch("the axes that \"...\" stands for do not broadcast");
  if (kind != kSizes)
    return call.mismatch(cat("the equation names ", to_string(sizes[1]),
                             " axes of an operand, but ", first.statement()));
  return call.mismatch(cat("one letter is both ", to_string(sizes[0]), " and ", to_string(sizes[1]),
                           ", because ", first.statement(),
                           &first == &second ? "" : cat(" and ", second.statement())));
}

}  // namespace

Result<Value> einsum(const Call& call) {
  constexpr char kBatch = rules::Equation::kBatch;
  const auto* text = call["equation"].value.as<Text>();
  if (text == nullptr) return call.invalid("the equation must be a string, as in \"ij,jk->ik\"");
  auto equation = rules::parse_equation(text->value);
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
    equation->output = rules::implicit_output(*equation).substr(1);
  const auto shape = rules::einsum(*equation, shapes, rules::Ones::kClash);
  if (!shape) return clash(call, inputs, shape.error());
  if (equation->output && !has_batch(*equation->output) && rules::batch_rank(*equation, shapes) > 0)
    return call.mismatch("the output needs \"...\" too");
  return Tensor{inputs[0].dtype, *shape};
}

}  // namespace tensorspec::check::ops
