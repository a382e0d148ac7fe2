#pragma once

// The sets of dtypes that functions take.

#include "dtype/dtype.h"

namespace tensorspec::check {

struct DTypeSet {
  const char* description;
  bool (*has)(DType type);
};

namespace takes {

constexpr bool is_real(DType t) { return is_numeric(t) && !is_complex(t); }
constexpr bool is_index(DType t) { return t == DType::kInt32 || t == DType::kInt64; }

// clang-format off
inline constexpr DTypeSet kAny{"anything", [](DType) { return true; }};
inline constexpr DTypeSet kBools{"bool", is_bool};
inline constexpr DTypeSet kNumbers{"numbers", is_numeric};
inline constexpr DTypeSet kAddable{"numbers", [](DType t) { return is_numeric(t) || t == DType::kString; }};
inline constexpr DTypeSet kReals{"real numbers", is_real};
inline constexpr DTypeSet kOrdered{"real numbers or bool", [](DType t) { return is_real(t) || is_bool(t); }};
inline constexpr DTypeSet kSigned{"signed numbers", [](DType t) { return is_numeric(t) && !is_unsigned(t); }};
inline constexpr DTypeSet kFloats{"floats", [](DType t) { return is_numeric(t) && is_floating(t); }};
inline constexpr DTypeSet kInexact{"floats or complex numbers", [](DType t) { return is_numeric(t) && is_inexact(t); }};
inline constexpr DTypeSet kWide{"floats, complex numbers, int32 or int64", [](DType t) { return kInexact.has(t) || is_index(t); }};
inline constexpr DTypeSet kWideReals{"floats, int32 or int64", [](DType t) { return kFloats.has(t) || is_index(t); }};
inline constexpr DTypeSet kBits{"bool or integers", [](DType t) { return is_bool(t) || (is_numeric(t) && is_integer(t)); }};
inline constexpr DTypeSet kIndices{"int32 or int64", is_index};
inline constexpr DTypeSet kIntegers{"integers", is_integer};
inline constexpr DTypeSet kComplex{"complex numbers", is_complex};
// clang-format on

}  // namespace takes

}  // namespace tensorspec::check
