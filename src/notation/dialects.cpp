#include "notation/dialects.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tensorspec {
namespace {

using enum DType;
using enum Dialect;

class DialectSet {
 public:
  constexpr DialectSet(std::initializer_list<Dialect> dialects) {
    for (const Dialect dialect : dialects) flags_ |= flag_of(dialect);
  }

  [[nodiscard]] constexpr bool has(Dialect dialect) const {
    return (flags_ & flag_of(dialect)) != 0;
  }

 private:
  static constexpr uint32_t flag_of(Dialect dialect) { return 1U << std::to_underlying(dialect); }

  uint32_t flags_ = 0;
};

struct Row {
  DType id;
  const char* onnx;
  int16_t onnx_number;
  int16_t tflite_number;
  const char* safetensors;
  const char* xla;
  const char* mlir;
  // Who else has the type, under a name that follows from ours.
  DialectSet known_to;
};

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    // id                ONNX    numbers: ONNX, TFLite  safetensors    XLA              MLIR             also known to
    {kBool,              "BOOL",            9,  6, "BOOL",        "pred",          "i1",         {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWgsl, kTfjs}},
    {kInt2,              "INT2",           26, 19, "",            "s2",            "i2",         {kTorch, kJax, kZarr}},
    {kUInt2,             "UINT2",          25, -1, "",            "u2",            "ui2",        {kTorch, kJax, kZarr}},
    {kInt4,              "INT4",           22, 17, "",            "s4",            "i4",         {kTorch, kJax, kOnnxRuntime, kZarr}},
    {kUInt4,             "UINT4",          21, 20, "",            "u4",            "ui4",        {kTorch, kJax, kOnnxRuntime, kZarr}},
    {kInt8,              "INT8",            3,  9, "I8",          "s8",            "i8",         {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN}},
    {kUInt8,             "UINT8",           2,  3, "U8",          "u8",            "ui8",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN}},
    {kInt16,             "INT16",           5,  7, "I16",         "s16",           "i16",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr}},
    {kUInt16,            "UINT16",          4, 16, "U16",         "u16",           "ui16",       {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr}},
    {kInt32,             "INT32",           6,  2, "I32",         "s32",           "i32",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN, kWgsl, kTfjs}},
    {kUInt32,            "UINT32",         12, 15, "U32",         "u32",           "ui32",       {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN, kWgsl}},
    {kInt64,             "INT64",           7,  4, "I64",         "s64",           "i64",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN}},
    {kUInt64,            "UINT64",         13, 12, "U64",         "u64",           "ui64",       {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN}},
    {kFloat4E2M1FN,      "FLOAT4E2M1",     23, -1, "F4",          "f4e2m1fn",      "f4E2M1FN",   {kTorch, kJax, kZarr}},
    {kFloat6E2M3FN,      "",               -1, -1, "F6_E2M3",     "",              "f6E2M3FN",   {kJax, kZarr}},
    {kFloat6E3M2FN,      "",               -1, -1, "F6_E3M2",     "",              "f6E3M2FN",   {kJax, kZarr}},
    {kFloat8E3M4,        "",               -1, -1, "",            "f8e3m4",        "f8E3M4",     {kJax, kZarr}},
    {kFloat8E4M3,        "",               -1, -1, "",            "f8e4m3",        "f8E4M3",     {kJax, kZarr}},
    {kFloat8E4M3B11FNUZ, "",               -1, -1, "",            "f8e4m3b11fnuz", "f8E4M3B11FNUZ", {kJax, kZarr}},
    {kFloat8E4M3FN,      "FLOAT8E4M3FN",   17, 21, "F8_E4M3",     "f8e4m3fn",      "f8E4M3FN",   {kTorch, kJax}},
    {kFloat8E4M3FNUZ,    "FLOAT8E4M3FNUZ", 18, -1, "F8_E4M3FNUZ", "f8e4m3fnuz",    "f8E4M3FNUZ", {kTorch, kJax, kZarr}},
    {kFloat8E5M2,        "FLOAT8E5M2",     19, 22, "F8_E5M2",     "f8e5m2",        "f8E5M2",     {kTorch, kJax, kZarr}},
    {kFloat8E5M2FNUZ,    "FLOAT8E5M2FNUZ", 20, -1, "F8_E5M2FNUZ", "f8e5m2fnuz",    "f8E5M2FNUZ", {kTorch, kJax, kZarr}},
    {kFloat8E8M0FNU,     "FLOAT8E8M0",     24, -1, "F8_E8M0",     "f8e8m0fnu",     "f8E8M0FNU",  {kTorch, kJax, kZarr}},
    {kBFloat16,          "BFLOAT16",       16, 18, "BF16",        "bf16",          "bf16",       {kTorch, kJax, kZarr}},
    {kFloat16,           "FLOAT16",        10,  1, "F16",         "f16",           "f16",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN, kWgsl}},
    {kFloat32,           "FLOAT",           1,  0, "F32",         "f32",           "f32",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr, kWebNN, kWgsl, kTfjs}},
    {kFloat64,           "DOUBLE",         11, 10, "F64",         "f64",           "f64",        {kNumPy, kTorch, kJax, kOnnxRuntime, kZarr}},
    {kComplex64,         "COMPLEX64",      14,  8, "C64",         "c64",           "complex<f32>", {kNumPy, kTorch, kJax, kZarr, kTfjs}},
    {kComplex128,        "COMPLEX128",     15, 11, "",            "c128",          "complex<f64>", {kNumPy, kTorch, kJax, kZarr}},
    {kQInt8,             "",               -1, -1, "",            "",              "",           {kTorch}},
    {kQUInt8,            "",               -1, -1, "",            "",              "",           {kTorch}},
    {kQInt16,            "",               -1, -1, "",            "",              "",           {}},
    {kQUInt16,           "",               -1, -1, "",            "",              "",           {}},
    {kQInt32,            "",               -1, -1, "",            "",              "",           {kTorch}},
    {kString,            "STRING",          8,  5, "",            "",              "",           {kOnnxRuntime, kZarr, kTfjs}},
    {kResource,          "",               -1, 13, "",            "",              "",           {}},
    {kVariant,           "",               -1, 14, "",            "",              "",           {}},
});
// clang-format on

static_assert(std::ranges::equal(kRows, kDTypes, {}, &Row::id, &DTypeInfo::id),
              "Each dtype needs a row here, in the same order");

const Row& row_of(DType type) { return kRows[std::to_underlying(type)]; }

}  // namespace

Result<Dialect> find_dialect(std::string_view name) {
  for (int index = 0; index < kDialectCount; ++index) {
    if (name_of(static_cast<Dialect>(index)) == name) return static_cast<Dialect>(index);
  }
  return fail(ErrorCode::kInvalidArgument, cat("Unknown dialect ", quoted(name), "."),
              cat("The dialects are: ", listed(kDialectNames), "."));
}

std::string dialect_name(DataType type, Dialect dialect) {
  if (dialect == kTensorFlow) return is_in_tensorflow(type.base) ? enum_name_of(type) : "";
  if (type.is_ref) return "";
  const Row& row = row_of(type.base);
  const std::string_view ours = name_of(type.base);
  if (dialect == kOnnx) return row.onnx;
  if (dialect == kSafetensors) return row.safetensors;
  if (dialect == kXla) return row.xla;
  if (dialect == kMlir) return row.mlir;
  if (dialect == kTfLite) return row.tflite_number < 0 ? "" : upper_case(ours);
  if (!row.known_to.has(dialect)) return "";
  if (dialect == kWgsl) return short_name(row.id);
  return cat(dialect == kTorch && row.id == kFloat4E2M1FN ? kTorchPairs : ours);
}

bool has_numbers(Dialect dialect) {
  return dialect == kTensorFlow || dialect == kOnnx || dialect == kTfLite;
}

std::optional<int> dialect_number(DataType type, Dialect dialect) {
  if (!has_numbers(dialect) || dialect_name(type, dialect).empty()) return std::nullopt;
  if (dialect == kTensorFlow) return enum_value_of(type);
  return dialect == kOnnx ? row_of(type.base).onnx_number : row_of(type.base).tflite_number;
}

std::string short_name(DType type) {
  const std::string_view name = name_of(type);
  const size_t digits = name.find_first_of("123468");
  if (digits == std::string_view::npos || is_quantized(type)) return cat(name);
  return cat(name.substr(0, type == kBFloat16 ? 2 : 1), name.substr(digits));
}

}  // namespace tensorspec
