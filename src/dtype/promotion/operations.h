#pragma once

// Operations whose result is not simply their operands' promoted type.

#include "dtype/promotion/promotion.h"

namespace tensorspec {

enum class Operation : uint8_t { kDivide, kEqual, kLess, kSum };

// As users write them, in the order of the enum.
inline constexpr auto kOperationNames =
    std::to_array<std::string_view>({"divide", "equal", "less", "sum"});

Result<DType> operation_type(Operation operation, std::span<const Operand> operands,
                             Promotion rules);

}  // namespace tensorspec
