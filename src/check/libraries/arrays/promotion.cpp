#include <algorithm>
#include <cmath>

#include "check/libraries/arrays/library.h"
#include "check/values/numbers.h"

namespace tensorspec::check::arrays {

Result<Element> element_of(const Call& call, const Operand& operand) {
  if (operand.value.is<Unknown>() && is_torch(call))
    return call.runtime.need_tensor(operand.value, call.library(), Need::kElement);
  const auto* tensor = operand.value.as<Tensor>();
  // To PyTorch, a NumPy scalar is a number like any other.
  const bool is_foreign = tensor != nullptr && tensor->library != &call.library();
  const Operand plain =
      is_foreign && is_torch(call) ? Operand{python_scalar(operand.value), operand.span} : operand;
  if (is_number(plain.value))
    return Element{{TRY(pack(call, call.library(), plain)), plain.span}, true};
  if (is_foreign && call.is_operator())
    return unmodelled("an operator between two libraries' tensors");
  return Element{{TRY(call.library().rules.convert(call, plain, std::nullopt)), plain.span}, false};
}

Result<DType> promote(const Call& call, std::span<const Element> elements) {
  const Traits& traits = traits_of(call.library());
  const bool has_tensor = !std::ranges::all_of(elements, &Element::is_number);
  bool has_float_tensor = false;
  bool are_alike = true;
  std::vector<tensorspec::Operand> operands;
  operands.reserve(elements.size());
  for (const Element& element : elements) {
    operands.push_back(tensor_operand(element.dtype));
    operands.back().has_no_axes = element.is_scalar();
    if (element.is_number && has_tensor) operands.back().dtype.reset();
    has_float_tensor = has_float_tensor || (!element.is_number && is_inexact(element.dtype));
    are_alike = are_alike && element.dtype == elements[0].dtype;
  }
  if (are_alike) return elements[0].dtype;
  const auto type = result_type(operands, traits.promotion);
  if (type) return is_floating(*type) && !has_float_tensor ? traits.default_float(call) : *type;
  if (type.error().code == ErrorCode::kUnsupportedDType) return unmodelled("complex32");
  return fail(ErrorCode::kDTypeMismatch,
              cat(call.title(), " cannot promote its operands: ", elements.front().statement(),
                  " and ", elements.back().statement(), "."));
}

Status require_same_dtype(const Call& call, const TensorOperand& x, const TensorOperand& other) {
  if (x.dtype == other.dtype) return {};
  if (call.runtime.modes.is_autocasting && is_floating(x.dtype) && is_floating(other.dtype))
    return {};
  // The cast goes towards the weights, and otherwise towards float32.
  const bool casts_other =
      !other.is_variable && (x.is_variable || x.dtype == DType::kFloat32 ||
                             (is_inexact(x.dtype) && !is_inexact(other.dtype)));
  const auto& [odd, usual] = casts_other ? std::tie(other, x) : std::tie(x, other);
  const std::string question =
      odd.span.is_in_project() ? call.propose(cast_of(odd, usual.dtype)) : "";
  const bool is_numpys = odd.dtype == DType::kFloat64 && usual.dtype == DType::kFloat32;
  return fail(
      ErrorCode::kDTypeMismatch,
      other.is_variable && !other.span.is_in_project()
          ? cat(call.title(), " has ", name_of(other.dtype), " weights, but ", x.statement(), ".")
          : cat(call.title(), " needs one dtype, but ", x.statement(), " and ", other.statement(),
                "."),
      trim(cat(is_numpys ? "float64 usually comes from NumPy. " : "", question)));
}

Tensor holding(Tensor scalar, const Value& number) {
  scalar.contents.reset();
  scalar.real =
      is_floating(scalar.dtype) && bits_of(scalar.dtype) == 64 ? real_value(number) : std::nullopt;
  if (!takes::is_index(scalar.dtype) && !(is_bool(scalar.dtype) && number.is<Boolean>()))
    return scalar;
  const auto real = real_value(number);
  const bool is_small = real && std::abs(*real) < INT32_MAX;
  scalar.contents = {
      number.integer().value_or(is_small ? Size(static_cast<int64_t>(*real)) : Size())};
  return scalar;
}

}  // namespace tensorspec::check::arrays
