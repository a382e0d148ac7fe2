#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "dtype/dtype.h"

namespace tensorspec {

// clang-format off
enum class Dialect : uint8_t {
  kTensorFlow, kNumPy, kTorch, kJax, kOnnx, kOnnxRuntime, kSafetensors,
  kXla, kMlir, kZarr, kWebNN, kWgsl, kTfjs, kTfLite,
};
// clang-format on

// In the order of the enum.
inline constexpr auto kDialectNames = std::to_array<std::string_view>(
    {"tensorflow", "numpy", "torch", "jax", "onnx", "onnxruntime-web", "safetensors", "xla", "mlir",
     "zarr", "webnn", "wgsl", "tfjs", "tflite"});
inline constexpr int kDialectCount = std::to_underlying(Dialect::kTfLite) + 1;
static_assert(kDialectNames.size() == kDialectCount);

// PyTorch's float4, whose shapes count pairs of values.
inline constexpr std::string_view kTorchPairs = "float4_e2m1fn_x2";

constexpr std::string_view name_of(Dialect dialect) {
  return kDialectNames[std::to_underlying(dialect)];
}
Result<Dialect> find_dialect(std::string_view name);

// Empty where that ecosystem lacks the type.
std::string dialect_name(DataType type, Dialect dialect);

// The type's number in TensorFlow's, ONNX's or TFLite's enum.
std::optional<int> dialect_number(DataType type, Dialect dialect);
bool has_numbers(Dialect dialect);

// The short form that JAX prints and WGSL uses: "f32", "bf16", "u8".
std::string short_name(DType type);

}  // namespace tensorspec
