#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "dtype/dtype.h"

namespace tensorspec {

// Ordered, so that the larger of two is the one that a mixed operation yields.
enum class Category : uint8_t { kBool, kInteger, kFloat, kComplex, kOther };

// A tensor's dtype or, with no dtype, a literal such as the 2 in `x * 2`.
struct Operand {
  Category category;
  std::optional<DType> dtype;
};

Operand tensor_operand(DType type);

inline constexpr std::string_view kScalarKinds = "bool int float complex";

// `rules` is a name such as "numpy"; there is at least one operand.
Result<DType> result_type(std::span<const Operand> operands, std::string_view rules);

// Every name that `result_type` takes, separated by spaces.
std::string promotion_rule_names();

}  // namespace tensorspec
