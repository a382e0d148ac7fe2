#include "notation/dialects.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tensorspec {
namespace {

using enum DType;

struct Row {
  DType id;
  // Who has the type under a name that follows from ours: NumPy, PyTorch, JAX, ONNX Runtime,
  // Zarr, WebNN, WGSL (G) and TensorFlow.js.
  const char* known_to;
  const char* onnx;
  int16_t onnx_number;
  int16_t tflite_number;
  const char* safetensors;
  const char* xla;
  const char* mlir;
};

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    // id                known to    ONNX         numbers: ONNX, TFLite; safetensors, XLA, MLIR
    {kBool,              "NPJOZ.GT", "BOOL",            9,  6, "BOOL",        "pred",          "i1"},
    {kInt2,              ".PJ.Z...", "INT2",           26, -1, "",            "s2",            "i2"},
    {kUInt2,             ".PJ.Z...", "UINT2",          25, -1, "",            "u2",            "ui2"},
    {kInt4,              ".PJOZ...", "INT4",           22, 17, "",            "s4",            "i4"},
    {kUInt4,             ".PJOZ...", "UINT4",          21, -1, "",            "u4",            "ui4"},
    {kInt8,              "NPJOZW..", "INT8",            3,  9, "I8",          "s8",            "i8"},
    {kUInt8,             "NPJOZW..", "UINT8",           2,  3, "U8",          "u8",            "ui8"},
    {kInt16,             "NPJOZ...", "INT16",           5,  7, "I16",         "s16",           "i16"},
    {kUInt16,            "NPJOZ...", "UINT16",          4, 16, "U16",         "u16",           "ui16"},
    {kInt32,             "NPJOZWGT", "INT32",           6,  2, "I32",         "s32",           "i32"},
    {kUInt32,            "NPJOZWG.", "UINT32",         12, 15, "U32",         "u32",           "ui32"},
    {kInt64,             "NPJOZW..", "INT64",           7,  4, "I64",         "s64",           "i64"},
    {kUInt64,            "NPJOZW..", "UINT64",         13, 12, "U64",         "u64",           "ui64"},
    {kFloat4E2M1FN,      ".PJ.Z...", "FLOAT4E2M1",     23, -1, "F4",          "f4e2m1fn",      "f4E2M1FN"},
    {kFloat6E2M3FN,      "..J.Z...", "",               -1, -1, "F6_E2M3",     "",              "f6E2M3FN"},
    {kFloat6E3M2FN,      "..J.Z...", "",               -1, -1, "F6_E3M2",     "",              "f6E3M2FN"},
    {kFloat8E3M4,        "..J.Z...", "",               -1, -1, "",            "f8e3m4",        "f8E3M4"},
    {kFloat8E4M3,        "..J.Z...", "",               -1, -1, "",            "f8e4m3",        "f8E4M3"},
    {kFloat8E4M3B11FNUZ, "..J.Z...", "",               -1, -1, "",            "f8e4m3b11fnuz", "f8E4M3B11FNUZ"},
    {kFloat8E4M3FN,      ".PJ.....", "FLOAT8E4M3FN",   17, -1, "F8_E4M3",     "f8e4m3fn",      "f8E4M3FN"},
    {kFloat8E4M3FNUZ,    ".PJ.Z...", "FLOAT8E4M3FNUZ", 18, -1, "F8_E4M3FNUZ", "f8e4m3fnuz",    "f8E4M3FNUZ"},
    {kFloat8E5M2,        ".PJ.Z...", "FLOAT8E5M2",     19, -1, "F8_E5M2",     "f8e5m2",        "f8E5M2"},
    {kFloat8E5M2FNUZ,    ".PJ.Z...", "FLOAT8E5M2FNUZ", 20, -1, "F8_E5M2FNUZ", "f8e5m2fnuz",    "f8E5M2FNUZ"},
    {kFloat8E8M0FNU,     ".PJ.Z...", "FLOAT8E8M0",     24, -1, "F8_E8M0",     "f8e8m0fnu",     "f8E8M0FNU"},
    {kBFloat16,          ".PJ.Z...", "BFLOAT16",       16, 18, "BF16",        "bf16",          "bf16"},
    {kFloat16,           "NPJOZWG.", "FLOAT16",        10,  1, "F16",         "f16",           "f16"},
    {kFloat32,           "NPJOZWGT", "FLOAT",           1,  0, "F32",         "f32",           "f32"},
    {kFloat64,           "NPJOZ...", "DOUBLE",         11, 10, "F64",         "f64",           "f64"},
    {kComplex64,         "NPJ.Z..T", "COMPLEX64",      14,  8, "C64",         "c64",           "complex<f32>"},
    {kComplex128,        "NPJ.Z...", "COMPLEX128",     15, 11, "",            "c128",          "complex<f64>"},
    {kQInt8,             ".P......", "",               -1, -1, "",            "",              ""},
    {kQUInt8,            ".P......", "",               -1, -1, "",            "",              ""},
    {kQInt16,            "........", "",               -1, -1, "",            "",              ""},
    {kQUInt16,           "........", "",               -1, -1, "",            "",              ""},
    {kQInt32,            ".P......", "",               -1, -1, "",            "",              ""},
    {kString,            "...OZ..T", "STRING",          8,  5, "",            "",              ""},
    {kResource,          "........", "",               -1, 13, "",            "",              ""},
    {kVariant,           "........", "",               -1, 14, "",            "",              ""},
});
// clang-format on

static_assert(std::ranges::equal(kRows, kDTypes, {}, &Row::id, &DTypeInfo::id),
              "Each dtype needs a row here, in the same order");

const Row& row_of(DType type) { return kRows[std::to_underlying(type)]; }

}  // namespace

std::string_view name_of(Dialect dialect) {
  std::string_view names = kDialectNames;
  for (int skipped = 0; skipped < std::to_underlying(dialect); ++skipped) take_word(names);
  return take_word(names);
}

Result<Dialect> find_dialect(std::string_view name) {
  for (int index = 0; index < kDialectCount; ++index) {
    if (name_of(static_cast<Dialect>(index)) == name) return static_cast<Dialect>(index);
  }
  return fail(ErrorCode::kInvalidArgument, cat("Unknown dialect ", quoted(name), "."),
              cat("The dialects are: ", kDialectNames, "."));
}

std::string dialect_name(DataType type, Dialect dialect) {
  if (dialect == Dialect::kTensorFlow) return is_in_tensorflow(type.base) ? enum_name_of(type) : "";
  if (type.is_ref) return "";
  const Row& row = row_of(type.base);
  const std::string_view ours = name_of(type.base);
  const auto if_known_to = [&](char letter, std::string_view name) {
    return cat(std::string_view(row.known_to).contains(letter) ? name : "");
  };
  // clang-format off
  switch (dialect) {
    case Dialect::kNumPy:       return if_known_to('N', ours);
    case Dialect::kTorch:       return if_known_to('P', row.id == kFloat4E2M1FN ? kTorchPairs : ours);
    case Dialect::kJax:         return if_known_to('J', ours);
    case Dialect::kOnnxRuntime: return if_known_to('O', ours);
    case Dialect::kZarr:        return if_known_to('Z', ours);
    case Dialect::kWebNN:       return if_known_to('W', ours);
    case Dialect::kWgsl:        return if_known_to('G', short_name(row.id));
    case Dialect::kTfjs:        return if_known_to('T', ours);
    case Dialect::kOnnx:        return row.onnx;
    case Dialect::kSafetensors: return row.safetensors;
    case Dialect::kXla:         return row.xla;
    case Dialect::kMlir:        return row.mlir;
    default:                    return row.tflite_number < 0 ? "" : upper_case(ours);
  }
  // clang-format on
}

bool has_numbers(Dialect dialect) {
  return dialect == Dialect::kTensorFlow || dialect == Dialect::kOnnx ||
         dialect == Dialect::kTfLite;
}

std::optional<int> dialect_number(DataType type, Dialect dialect) {
  if (!has_numbers(dialect) || dialect_name(type, dialect).empty()) return std::nullopt;
  if (dialect == Dialect::kTensorFlow) return enum_value_of(type);
  return dialect == Dialect::kOnnx ? row_of(type.base).onnx_number
                                   : row_of(type.base).tflite_number;
}

std::string short_name(DType type) {
  const std::string_view name = name_of(type);
  const size_t digits = name.find_first_of("123468");
  if (digits == std::string_view::npos || is_quantized(type)) return cat(name);
  return cat(name.substr(0, type == kBFloat16 ? 2 : 1), name.substr(digits));
}

}  // namespace tensorspec
