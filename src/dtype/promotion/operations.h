#pragma once

// Operations that refuse some promoted types, or whose result is another.

#include "dtype/promotion/promotion.h"

namespace tensorspec {

enum class Operation : uint8_t { kAdd, kDivide, kEqual, kLess, kSum };

// As users write them, in the order of the enum.
inline constexpr auto kOperationNames =
    std::to_array<std::string_view>({"add", "divide", "equal", "less", "sum"});

Result<DType> operation_type(Operation operation, std::span<const Operand> operands,
                             Promotion rules);

}  // namespace tensorspec
