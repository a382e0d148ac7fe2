#pragma once

#include <algorithm>
#include <cmath>

#include "quant/blocks/block.h"
#include "quant/blocks/formats.h"

namespace tensorspec::quant {

// Writes the fields that a Block reads, into bytes that start as zeros.
class BlockWriter {
 public:
  explicit BlockWriter(std::byte* bytes) : bytes_(bytes) {}

  void add_bits(size_t at, int bits) { bytes_[at] |= static_cast<std::byte>(bits); }
  void bytes(size_t at, I8 group) { simd::store(bytes_ + at, 0, group); }
  // Rounds to float16, and gives the value that was stored.
  float half(size_t at, float value);

  // Only the lowest `kWidth` bits are taken.
  template <int kWidth, size_t kRun>
  void field(size_t at, size_t entry, int value) {
    using Layout = Plane<kWidth, kRun>;
    add_bits(at + Layout::byte_of(entry), (value & Layout::kMask) << Layout::shift_of(entry));
  }

 private:
  std::byte* bytes_;
};

// The first of the largest magnitude, or +0.
inline float peak_of(std::span<const float> values) {
  float peak = 0;
  for (const float value : values) peak = std::abs(value) > std::abs(peak) ? value : peak;
  return peak;
}

// Of finite values, which fill whole vectors.
inline float largest_magnitude(std::span<const float> values) {
  // Without its sign, a float orders as its bits do.
  simd::I32 largest{};
  for (size_t i = 0; i < values.size() / 4; ++i) {
    const auto bits = simd::load<simd::I32>(std::as_bytes(values).data(), i);
    largest = __builtin_elementwise_max(largest, bits & INT32_MAX);
  }
  return as<float>(__builtin_reduce_max(largest));
}

// 0 for a scale that is 0, or so small that it has no inverse.
inline float inverse_of(float scale) { return std::abs(scale) > 0x1p-128F ? 1 / scale : 0; }

// formulas.cpp: these give the bytes that GGML gives.
Encoder encode_q4_0, encode_q4_1, encode_q5_0, encode_q5_1, encode_q8_0;
Encoder encode_tq1_0, encode_tq2_0, encode_mxfp4, encode_nvfp4;
// search.cpp: these look for the scales with the least squared error.
Encoder encode_q4_k, encode_q5_k, encode_q6_k;

}  // namespace tensorspec::quant
