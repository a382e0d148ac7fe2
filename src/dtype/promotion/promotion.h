#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dtype/dtype.h"

namespace tensorspec {

// Ordered, so that the larger of two is the one that a mixed operation yields.
enum class Category : uint8_t { kBool, kInteger, kFloat, kComplex, kOther };

// A tensor's dtype or, with no dtype, a literal such as the 2 in `x * 2`.
struct Operand {
  Category category;
  std::optional<DType> dtype;
  // A tensor of rank 0, which PyTorch sets between the other tensors and the literals.
  bool has_no_axes = false;
};

Operand tensor_operand(DType type);

// In the order of Category.
inline constexpr auto kScalarKinds =
    std::to_array<std::string_view>({"bool", "int", "float", "complex"});

// Whose rules to follow.
enum class Promotion : uint8_t {
  kTensorFlow,
  kTensorFlowAll,
  kTensorFlowSafe,
  kNumPy,
  kJax,
  kJax32,
  kTorch,
  kArrayApi
};

// There is at least one operand.
Result<DType> result_type(std::span<const Operand> operands, Promotion rules);

// As users write them, in the order of the enum.
std::vector<std::string_view> promotion_rule_names();

}  // namespace tensorspec
