#include "check/rules/einsum.h"

#include <algorithm>

#include "check/libraries/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {

Result<Value> einsum(const Call& call) {
  ops::Equation equation = TRY(read_equation(call, call.rest().size()));
  std::vector<TensorOperand> inputs;
  std::optional<DType> dtype;
  for (const Operand& operand : call.rest()) dtype = dtype ? dtype : dtype_within(operand.value);
  for (const Operand& operand : call.rest()) {
    inputs.push_back({TRY(to_tensor(operand, dtype)), operand.span});
    dtype = inputs.back().dtype;
  }
  // With no arrow, TensorFlow counts "..." as a letter like any other.
  const auto has_batch = [](const std::string& labels) {
    return labels.contains(ops::Equation::kBatch);
  };
  if (!equation.output && std::ranges::count_if(equation.inputs, has_batch) > 1)
    equation.output = ops::implicit_output(equation).substr(1);
  return tensor_of(inputs[0].dtype, TRY(contract(call, equation, inputs, ops::Ones::kClash)));
}

}  // namespace tensorspec::check::tensorflow
