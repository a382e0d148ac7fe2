#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "dtype/table.h"

namespace tensorspec {

// TensorFlow's FullTypeId. Only those with rules of their own are named; kTypeIds has them all.
enum class TypeId : uint16_t {
  kUnset = 0,
  kVar = 1,
  kAny = 2,
  kProduct = 3,
  kForEach = 20,
  kTensor = 1000,
  kEncoded = 1004,
  kLegacyVariant = 10203,
};

// Whether a value of the type lives in host memory.
enum class Host : uint8_t { kNever, kAlways, kIfElementIs, kIfAnArgumentIs };

struct TypeIdInfo {
  TypeId id;
  // Without "TFT_".
  const char* name;
  Host host;
  // The dtype that specializes to it.
  std::optional<DType> dtype = std::nullopt;
};

// clang-format off
inline constexpr auto kTypeIds = std::to_array<TypeIdInfo>({
    {TypeId::kUnset,         "UNSET",          Host::kNever},
    {TypeId::kVar,           "VAR",            Host::kNever},
    {TypeId::kAny,           "ANY",            Host::kNever},
    {TypeId::kProduct,       "PRODUCT",        Host::kIfAnArgumentIs},
    {TypeId{4},              "NAMED",          Host::kNever},
    {TypeId::kForEach,       "FOR_EACH",       Host::kNever},
    {TypeId{100},            "CALLABLE",       Host::kNever},
    {TypeId::kTensor,        "TENSOR",         Host::kIfElementIs},
    {TypeId{1001},           "ARRAY",          Host::kIfElementIs},
    {TypeId{1002},           "OPTIONAL",       Host::kIfElementIs},
    {TypeId{1003},           "LITERAL",        Host::kNever},
    {TypeId::kEncoded,       "ENCODED",        Host::kNever},
    {TypeId{1005},           "SHAPE_TENSOR",   Host::kNever},
    {TypeId{200},            "BOOL",           Host::kNever, DType::kBool},
    {TypeId{201},            "UINT8",          Host::kNever, DType::kUInt8},
    {TypeId{202},            "UINT16",         Host::kNever, DType::kUInt16},
    {TypeId{203},            "UINT32",         Host::kNever, DType::kUInt32},
    {TypeId{204},            "UINT64",         Host::kNever, DType::kUInt64},
    {TypeId{205},            "INT8",           Host::kNever, DType::kInt8},
    {TypeId{206},            "INT16",          Host::kNever, DType::kInt16},
    {TypeId{207},            "INT32",          Host::kNever, DType::kInt32},
    {TypeId{208},            "INT64",          Host::kNever, DType::kInt64},
    {TypeId{209},            "HALF",           Host::kNever, DType::kFloat16},
    {TypeId{210},            "FLOAT",          Host::kNever, DType::kFloat32},
    {TypeId{211},            "DOUBLE",         Host::kNever, DType::kFloat64},
    {TypeId{215},            "BFLOAT16",       Host::kNever, DType::kBFloat16},
    {TypeId{212},            "COMPLEX64",      Host::kNever, DType::kComplex64},
    {TypeId{213},            "COMPLEX128",     Host::kNever, DType::kComplex128},
    {TypeId{214},            "STRING",         Host::kAlways, DType::kString},
    {TypeId{10102},          "DATASET",        Host::kAlways},
    {TypeId{10103},          "RAGGED",         Host::kIfElementIs},
    {TypeId{10104},          "ITERATOR",       Host::kIfElementIs},
    {TypeId{10202},          "MUTEX_LOCK",     Host::kAlways},
    {TypeId::kLegacyVariant, "LEGACY_VARIANT", Host::kNever, DType::kVariant},
});
// clang-format on

}  // namespace tensorspec
