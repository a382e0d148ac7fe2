#include "dtype/promotion/operations.h"

#include "base/text.h"
#include "dtype/promotion/rules.h"

namespace tensorspec {
namespace {

bool follows_tensorflow(Promotion rules) { return rules <= Promotion::kTensorFlowSafe; }

// Each of these takes the promoted type, and is empty where the framework refuses it.

std::optional<DType> addition_type(DType type, Promotion rules) {
  const bool is_number = is_numeric(type) && !is_quantized(type);
  bool can_add = true;
  if (follows_tensorflow(rules) || rules == Promotion::kArrayApi)
    can_add = is_number || type == DType::kString;
  if (rules == Promotion::kTorch)
    can_add = is_bool(type) || (is_number && (!is_unsigned(type) || type == DType::kUInt8));
  return can_add ? std::optional(type) : std::nullopt;
}

std::optional<DType> quotient_type(DType type, Promotion rules) {
  if (is_inexact(type)) return type;
  if (rules == Promotion::kArrayApi || (follows_tensorflow(rules) && is_bool(type))) return {};
  const bool is_double =
      rules == Promotion::kNumPy ||
      (rules != Promotion::kTorch && bits_of(type) >= (follows_tensorflow(rules) ? 32 : 64));
  return is_double ? DType::kFloat64 : DType::kFloat32;
}

std::optional<DType> ordering_type(DType type, Promotion rules) {
  bool is_ordered = true;
  if (follows_tensorflow(rules) || rules == Promotion::kArrayApi)
    is_ordered = !is_bool(type) && !is_complex(type);
  if (rules == Promotion::kTorch)
    is_ordered = !is_complex(type) && (!is_unsigned(type) || type == DType::kUInt8);
  return is_ordered ? std::optional(DType::kBool) : std::nullopt;
}

std::optional<DType> total_type(DType type, Promotion rules) {
  if (is_bool(type) && (follows_tensorflow(rules) || rules == Promotion::kArrayApi)) return {};
  if (is_inexact(type) || follows_tensorflow(rules)) return type;
  const bool stays_unsigned = is_unsigned(type) && rules != Promotion::kTorch;
  if (rules == Promotion::kJax32) return stays_unsigned ? DType::kUInt32 : DType::kInt32;
  return stays_unsigned ? DType::kUInt64 : DType::kInt64;
}

Status check_operands(Operation operation, std::span<const Operand> operands) {
  const std::string name = quoted(kOperationNames[std::to_underlying(operation)]);
  const size_t wanted = operation == Operation::kSum ? 1 : 2;
  if (operands.size() != wanted) {
    return fail(ErrorCode::kInvalidArgument,
                cat(name, " takes ", count_of(static_cast<int64_t>(wanted), "operand"), ", not ",
                    operands.size(), "."));
  }
  if (operation == Operation::kAdd) return {};
  for (const Operand& operand : operands) {
    const DType type = operand.dtype.value_or(DType::kBool);
    if (is_bool(type) || (is_numeric(type) && !is_quantized(type))) continue;
    return fail(
        ErrorCode::kUnsupportedDType,
        cat("tensorspec has no rule for ", name, " on ", name_of(type), "."),
        "It has them for bool, complex, integers of 8 bits or more, and floats of 16 or more.");
  }
  return {};
}

Failure lacks(Operation operation, DType type, Promotion rules) {
  const char* help = is_complex(type)    ? "Compare the real parts, or the magnitudes."
                     : is_castable(type) ? "Cast it to a float first: cast(values, \"float32\")."
                                         : "";
  return fail(
      ErrorCode::kDTypeMismatch,
      cat("The ", rule_sets()[std::to_underlying(rules)].name, " rules have no ",
          quoted(kOperationNames[std::to_underlying(operation)]), " for ", name_of(type), "."),
      help);
}

}  // namespace

Result<DType> operation_type(Operation operation, std::span<const Operand> operands,
                             Promotion rules) {
  using enum Operation;
  TRY(check_operands(operation, operands));
  // TensorFlow's NumPy modes leave `<` as it was.
  if (operation == kLess && follows_tensorflow(rules)) rules = Promotion::kTensorFlow;
  const Result<DType> promoted = result_type(operands, rules);
  // PyTorch compares in complex32, and that we lack it doesn't matter to the result.
  if (operation == kEqual && (promoted || promoted.error().code == ErrorCode::kUnsupportedDType))
    return DType::kBool;
  const DType type = TRY(promoted);
  for (const Operand& operand : operands) {
    // PyTorch names these types, but can't even convert them.
    if (rules == Promotion::kTorch && operand.dtype && is_sub_byte(*operand.dtype))
      return lacks(operation, *operand.dtype, rules);
  }
  const auto result = operation == kAdd      ? addition_type(type, rules)
                      : operation == kDivide ? quotient_type(type, rules)
                      : operation == kLess   ? ordering_type(type, rules)
                                             : total_type(type, rules);
  if (result) return *result;
  return lacks(operation, type, rules);
}

}  // namespace tensorspec
