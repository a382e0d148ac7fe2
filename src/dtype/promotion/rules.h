#pragma once

#include <span>

#include "dtype/promotion/promotion.h"

namespace tensorspec {

// Why a framework refuses.
struct Refusal {
  Operand first;
  Operand second;
  // PyTorch would answer complex32, which is no dtype here.
  bool is_complex32 = false;
};

using Promoted = std::expected<DType, Refusal>;

struct RuleSet {
  const char* name;
  bool (*has)(DType type);
  // Sees only types that the framework has.
  Promoted (*promote)(std::span<const Operand> operands);
};

// In the order of Promotion.
std::span<const RuleSet> rule_sets();

}  // namespace tensorspec
