#pragma once

#include <optional>
#include <span>

#include "dtype/dtype.h"

namespace tensorspec {

// Whether a gradient can flow to a tensor of this type.
constexpr bool is_trainable(DType type) {
  return (is_inexact(type) && !is_narrow(type)) || is_handle(type);
}

// As above, for a tensor whose handle data lists `elements`; an empty entry is DT_INVALID.
bool is_trainable(DType type, std::span<const std::optional<DataType>> elements);

}  // namespace tensorspec
