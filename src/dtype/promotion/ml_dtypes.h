#pragma once

// What the ml_dtypes package tells NumPy of its types.

#include "dtype/dtype.h"

namespace tensorspec::ml_dtypes {

constexpr bool has(DType type) { return is_narrow(type) || type == DType::kBFloat16; }

// It declares most casts among these to be safe, both ways, whatever they lose.
constexpr bool mixes_freely(DType type) {
  return is_narrow(type) && type != DType::kFloat8E5M2 && type != DType::kFloat8E8M0FNU;
}

constexpr bool is_left_out(DType integer, DType floating) {
  return is_integer(integer) && bits_of(integer) == 4 && floating == DType::kFloat6E2M3FN;
}

// As np.can_cast. At least one of the types is the package's.
constexpr bool casts_safely(DType from, DType to) {
  if (from == to || is_bool(from)) return true;
  if (!has(from)) return is_integer(from) && bits_of(from) == 8 && is_floating(to);
  if (is_integer(from) && is_integer(to)) {
    return bits_of(from) < bits_of(to) &&
           (kind_of(from) == kind_of(to) || (is_unsigned(from) && !has(to)));
  }
  if (!has(to)) return is_inexact(to) && (is_integer(from) || bits_of(to) >= 32);
  return mixes_freely(from) && mixes_freely(to) && !is_left_out(from, to) && !is_left_out(to, from);
}

}  // namespace tensorspec::ml_dtypes
