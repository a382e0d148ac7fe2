#include <algorithm>

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/einsum.h"
#include "ops/matmul.h"

namespace tensorspec::check::arrays {
namespace {

// Whether an axis that two inputs share is summed, for which PyTorch multiplies matrices.
bool sums_a_shared_axis(const ops::Equation& equation) {
  const std::string output = equation.output.value_or(ops::implicit_output(equation));
  return std::ranges::any_of(equation.inputs[0], [&](char label) {
    const auto has_it = [&](const std::string& labels) { return labels.contains(label); };
    return !output.contains(label) && std::ranges::count_if(equation.inputs, has_it) > 1;
  });
}

// With no elements to multiply, PyTorch's batched product does not compare the dtypes.
bool is_empty_product(std::span<const Element> operands) {
  return std::ranges::any_of(
      operands, [](const Element& x) { return std::ranges::contains(x.dims(), Dim(0)); });
}

}  // namespace

Result<Value> matmul(const Call& call) {
  const std::array x = {TRY(element_of(call, call[0])), TRY(element_of(call, call[1]))};
  for (const Element& operand : x) {
    const size_t rank = call.name() == "bmm" ? 3 : 2;
    TRY(call.name() == "matmul" ? call.require_rank(operand, 1)
                                : call.require_rank(operand, rank, rank));
  }
  const bool is_unchecked = call.name() == "bmm" && is_empty_product(x);
  if (is_torch(call) && !is_unchecked) TRY(require_same_dtype(call, x[0], x[1]));
  // Against a matrix, only the last axis matters.
  const bool is_open = !x[0].shape && x[1].rank() == 2;
  const Dims last = x[0].last_axes.empty() ? Dims(1) : x[0].last_axes;
  auto product = ops::matmul(is_open ? last : x[0].shape, x[1].shape, ops::Vectors::kPromoted);
  if (product && is_open) return x[0].with(TRY(promote(call, x)), Shape()).with_axes(**product);
  if (call.name() == "bmm" && x[0].shape && x[1].shape && !unify(x[0].dims()[0], x[1].dims()[0]))
    product = ops::refuse(ops::Mismatch::Kind::kBroadcast, x[0].dims()[0], x[1].dims()[0]);
  if (product)
    return Tensor{.dtype = is_unchecked ? x[1].dtype : TRY(promote(call, x)),
                  .shape = *std::move(product),
                  .library = &call.library()};

  call.clash(product.error());
  const auto& [kind, sizes, places] = product.error();
  const std::string both = cat(x[0].statement(), " and ", x[1].statement());
  if (kind == ops::Mismatch::Kind::kBroadcast)
    return call.mismatch(cat("the axes before the last two do not match: ", both));
  std::string help;
  for (const size_t side : {1, 0}) {
    std::array shapes = {x[0].shape, x[1].shape};
    shapes[side] = ops::transposed(shapes[side]);
    if (x[side].rank() < 2 || !x[side].span.is_in_project() ||
        !ops::matmul(shapes[0], shapes[1], ops::Vectors::kPromoted))
      continue;
    const std::string question = call.propose(x[side].rewritten(explain::code_to_swap_last_axes(
        call.library().dialect, x[side].grouped(), x[side].rank())));
    if (help.empty()) help = question;
  }
  return call.mismatch(cat("the inner sizes are ", to_string(sizes[0]), " and ",
                           to_string(sizes[1]), ", because ", both),
                       help);
}

Result<Value> einsum(const Call& call) {
  if (!call[0].value.is<Text>()) return unmodelled("this form of einsum");
  std::vector<Operand> operands(call.rest().begin(), call.rest().end());
  if (const auto* list =
          is_torch(call) && operands.size() == 1 ? operands[0].value.items() : nullptr) {
    operands.clear();
    for (const Value& item : *list) operands.push_back({item, call.rest()[0].span});
  }
  std::vector<Element> elements;
  elements.reserve(operands.size());
  for (const Operand& operand : operands) elements.push_back(TRY(element_of(call, operand)));
  const ops::Equation equation = TRY(read_equation(call, operands.size()));
  const std::vector<TensorOperand> inputs(elements.begin(), elements.end());
  Tensor result = inputs[0].with(TRY(promote(call, elements)),
                                 TRY(contract(call, equation, inputs, ops::Ones::kStretch)));
  if (is_torch(call) && inputs.size() == 2 && sums_a_shared_axis(equation)) {
    if (!is_empty_product(elements)) TRY(require_same_dtype(call, inputs[0], inputs[1]));
    result.dtype = inputs[1].dtype;
  }
  // An axis that is summed, and not only taken along a diagonal, widens an integer.
  const std::string output = equation.output.value_or(ops::implicit_output(equation));
  const auto is_summed = [&](char label) { return !output.contains(label); };
  if (is_torch(call) && inputs.size() == 1 && std::ranges::any_of(equation.inputs[0], is_summed))
    result.dtype = traits_of(call.library()).sum_of(result.dtype);
  result.layout = {false};
  return result;
}

}  // namespace tensorspec::check::arrays
