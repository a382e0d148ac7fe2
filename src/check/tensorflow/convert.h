#pragma once

// tf.convert_to_tensor, and the sets of dtypes that ops take.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "check/values/value.h"

namespace tensorspec::check {

// The most elements of an integer tensor that are kept track of: paddings for the largest rank.
inline constexpr size_t kMaxContents = 512;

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
// clang-format on

}  // namespace takes

// A tensor as it is, or Python's numbers and lists as one. Given a dtype, they must fit it: an int
// fits a float, but not the other way round.
Result<Tensor> to_tensor(const Operand& operand, std::optional<DType> dtype = std::nullopt);

// The dtype of the first tensor in a value, which its literals then take.
std::optional<DType> dtype_within(const Value& value);

inline constexpr std::string_view kNoneAdvice =
    "While tracing, x.shape has None for an unknown size; use tf.shape(x), or -1 in tf.reshape.";

// The advice to cast an operand, unless that would only hide an earlier mistake.
std::string advise_cast(const Tensor& tensor, std::string_view span, DType to);

// "`subject` takes floats, but `x` is int32[3]."
Status require_dtype(std::string_view subject, const DTypeSet& allowed, const Tensor& tensor,
                     std::string_view span);

}  // namespace tensorspec::check
