#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "dtype/float_format.h"

namespace tensorspec {

// In the order of the rows of kDTypes.
// clang-format off
enum class DType : uint8_t {
  kBool,
  kInt2, kUInt2, kInt4, kUInt4, kInt8, kUInt8, kInt16, kUInt16, kInt32, kUInt32, kInt64, kUInt64,
  kFloat4E2M1FN, kFloat6E2M3FN, kFloat6E3M2FN,
  kFloat8E3M4, kFloat8E4M3, kFloat8E4M3B11FNUZ, kFloat8E4M3FN, kFloat8E4M3FNUZ,
  kFloat8E5M2, kFloat8E5M2FNUZ, kFloat8E8M0FNU,
  kBFloat16, kFloat16, kFloat32, kFloat64,
  kComplex64, kComplex128,
  kQInt8, kQUInt8, kQInt16, kQUInt16, kQInt32,
  kString, kResource, kVariant,
};
// clang-format on

enum class Kind : uint8_t {
  kBool,
  kSigned,
  kUnsigned,
  kFloat,
  kComplex,
  kQuantizedSigned,
  kQuantizedUnsigned,
  kString,
  kHandle,
};

struct DTypeInfo {
  DType id;
  const char* name;
  // Its number in TensorFlow's DataType enum; 0 for a type that only ml_dtypes has.
  uint8_t enum_value;
  Kind kind;
  uint8_t bits;
  // For a complex type, the format of each part.
  FloatFormat format = {};
  // The name that TensorFlow's C++ uses, where it differs.
  const char* alias = "";
};

// clang-format off
inline constexpr auto kDTypes = [] {
  using enum DType;
  using enum Specials;
  return std::to_array<DTypeInfo>({
    // id                name                enum  kind                    bits  {exponent, mantissa, bias, specials}
    {kBool,              "bool",               10, Kind::kBool,               8},
    {kInt2,              "int2",               31, Kind::kSigned,             2},
    {kUInt2,             "uint2",              32, Kind::kUnsigned,           2},
    {kInt4,              "int4",               29, Kind::kSigned,             4},
    {kUInt4,             "uint4",              30, Kind::kUnsigned,           4},
    {kInt8,              "int8",                6, Kind::kSigned,             8},
    {kUInt8,             "uint8",               4, Kind::kUnsigned,           8},
    {kInt16,             "int16",               5, Kind::kSigned,            16},
    {kUInt16,            "uint16",             17, Kind::kUnsigned,          16},
    {kInt32,             "int32",               3, Kind::kSigned,            32},
    {kUInt32,            "uint32",             22, Kind::kUnsigned,          32},
    {kInt64,             "int64",               9, Kind::kSigned,            64},
    {kUInt64,            "uint64",             23, Kind::kUnsigned,          64},
    {kFloat4E2M1FN,      "float4_e2m1fn",      33, Kind::kFloat,              4, {2, 1, 1, kNone}},
    {kFloat6E2M3FN,      "float6_e2m3fn",       0, Kind::kFloat,              6, {2, 3, 1, kNone}},
    {kFloat6E3M2FN,      "float6_e3m2fn",       0, Kind::kFloat,              6, {3, 2, 3, kNone}},
    {kFloat8E3M4,        "float8_e3m4",         0, Kind::kFloat,              8, {3, 4, 3, kIeee}},
    {kFloat8E4M3,        "float8_e4m3",         0, Kind::kFloat,              8, {4, 3, 7, kIeee}},
    {kFloat8E4M3B11FNUZ, "float8_e4m3b11fnuz", 27, Kind::kFloat,              8, {4, 3, 11, kUnsignedZero}},
    {kFloat8E4M3FN,      "float8_e4m3fn",      25, Kind::kFloat,              8, {4, 3, 7, kNanOnly}},
    {kFloat8E4M3FNUZ,    "float8_e4m3fnuz",    26, Kind::kFloat,              8, {4, 3, 8, kUnsignedZero}},
    {kFloat8E5M2,        "float8_e5m2",        24, Kind::kFloat,              8, {5, 2, 15, kIeee}},
    {kFloat8E5M2FNUZ,    "float8_e5m2fnuz",    28, Kind::kFloat,              8, {5, 2, 16, kUnsignedZero}},
    {kFloat8E8M0FNU,     "float8_e8m0fnu",      0, Kind::kFloat,              8, {8, 0, 127, kScale}},
    {kBFloat16,          "bfloat16",           14, Kind::kFloat,             16, {8, 7, 127, kIeee}},
    {kFloat16,           "float16",            19, Kind::kFloat,             16, {5, 10, 15, kIeee}, "half"},
    {kFloat32,           "float32",             1, Kind::kFloat,             32, {8, 23, 127, kIeee}, "float"},
    {kFloat64,           "float64",             2, Kind::kFloat,             64, {11, 52, 1023, kIeee}, "double"},
    {kComplex64,         "complex64",           8, Kind::kComplex,           64, {8, 23, 127, kIeee}},
    {kComplex128,        "complex128",         18, Kind::kComplex,          128, {11, 52, 1023, kIeee}},
    {kQInt8,             "qint8",              11, Kind::kQuantizedSigned,    8},
    {kQUInt8,            "quint8",             12, Kind::kQuantizedUnsigned,  8},
    {kQInt16,            "qint16",             15, Kind::kQuantizedSigned,   16},
    {kQUInt16,           "quint16",            16, Kind::kQuantizedUnsigned, 16},
    {kQInt32,            "qint32",             13, Kind::kQuantizedSigned,   32},
    {kString,            "string",              7, Kind::kString,             0},
    {kResource,          "resource",           20, Kind::kHandle,             0},
    {kVariant,           "variant",            21, Kind::kHandle,             0},
  });
}();
// clang-format on

static_assert(
    [] {
      for (size_t row = 0; row < kDTypes.size(); ++row) {
        if (std::to_underlying(kDTypes[row].id) != row) return false;
      }
      return true;
    }(),
    "DType and kDTypes must list the types in the same order");

}  // namespace tensorspec
