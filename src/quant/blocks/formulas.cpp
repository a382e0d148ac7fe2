// The formats that GGML encodes by a closed formula. Each step is in float32, in GGML's order.

#include <array>
#include <numbers>

#include "quant/blocks/codecs.h"
#include "quant/blocks/encoders.h"

namespace tensorspec::quant {
namespace {

using Values = std::span<const float>;

// Towards zero. NaN, which comes of a range too wide for float32, gives 0.
int code_of(float value, int highest) {
  return value > 0 ? static_cast<int>(std::min(value, static_cast<float>(highest))) : 0;
}

// Half away from zero.
int rounded(float value) { return static_cast<int>(value + std::copysign(0.5, value)); }

// q4 and q5: the low four bits end the block, and any fifth bits come before them.
void write_code(BlockWriter& block, size_t at, int bits, size_t i, int code) {
  if (bits == 5) block.field<1, 1>(at, i, code >> 4);
  block.field<4, 16>(bits == 5 ? at + 4 : at, i, code);
}

// The peak takes the lowest code, which is the farthest from zero.
void encode_around_zero(Values values, BlockWriter& block, int bits) {
  const auto middle = static_cast<float>(1 << (bits - 1));
  const float scale = peak_of(values) / -middle;
  const float inverse = inverse_of(scale);
  block.half(0, scale);
  for (size_t i = 0; i < values.size(); ++i)
    write_code(block, 2, bits, i, code_of(values[i] * inverse + (middle + 0.5F), (1 << bits) - 1));
}

void encode_from_least(Values values, BlockWriter& block, int bits) {
  const int highest = (1 << bits) - 1;
  const float least = *std::ranges::min_element(values);
  const float scale = (*std::ranges::max_element(values) - least) / static_cast<float>(highest);
  const float inverse = inverse_of(scale);
  block.half(0, scale);
  block.half(2, least);
  for (size_t i = 0; i < values.size(); ++i)
    write_code(block, 4, bits, i, code_of((values[i] - least) * inverse + 0.5F, highest));
}

// The lowest code wins a tie.
int nearest_fp4(float value, float unit) {
  const auto distance = [&](int code) {
    return std::abs(static_cast<float>(kFp4Levels[code]) * unit - value);
  };
  // A level of the other sign is never nearer than 0.
  const int first = value < 0 ? 9 : 1;
  int best = 0;
  for (int code = first; code < first + 7; ++code)
    best = distance(code) < distance(best) ? code : best;
  return best;
}

// GGML rounds the logarithm to float32 first, so just below a power of two it is that power's.
int floor_log2(float value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return static_cast<int>(
      std::floor(static_cast<float>(exponent + (fraction - 1) * std::numbers::log2e)));
}

// To float8_e4m3fn as GGML rounds: ties go up, subnormals stay so, and from 248 on it gives 448.
int nvfp4_scale_code(float scale) {
  if (scale >= 248) return 126;
  if (scale < 0x1p-6F) return code_of(scale * 512 + 0.5F, 7);
  return ((as<int32_t>(scale) + (1 << 19)) >> 20) - ((127 - 7) << 3);
}

// To the nearest, with ties to even. The general converter would take most of a block's time.
uint16_t to_float16(float value) {
  const float magnitude = std::abs(value);
  const uint32_t sign = as<uint32_t>(value) >> 16 & 0x8000;
  if (!(magnitude < 0x1p16F)) return sign | (std::isnan(value) ? 0x7e00 : 0x7c00);
  // Floats near 0.5 are as far apart as the subnormals are, so the sum does the rounding.
  if (magnitude < 0x1p-14F) return sign | (as<uint32_t>(magnitude + 0.5F) - as<uint32_t>(0.5F));
  const uint32_t rebiased = as<uint32_t>(magnitude) - ((127 - 15) << 23);
  return sign | (rebiased + 0xfff + (rebiased >> 13 & 1)) >> 13;
}

}  // namespace

float BlockWriter::half(size_t at, float value) {
  const uint16_t code = to_float16(value);
  simd::store(bytes_ + at, 0, code);
  return from_float16(code);
}

void encode_q4_0(Values values, BlockWriter& block) { encode_around_zero(values, block, 4); }
void encode_q5_0(Values values, BlockWriter& block) { encode_around_zero(values, block, 5); }
void encode_q4_1(Values values, BlockWriter& block) { encode_from_least(values, block, 4); }
void encode_q5_1(Values values, BlockWriter& block) { encode_from_least(values, block, 5); }

void encode_q8_0(Values values, BlockWriter& block) {
  using simd::F32;
  const float scale = largest_magnitude(values) / 127;
  const float inverse = inverse_of(scale);
  block.half(0, scale);
  const auto codes = [&](size_t quarter) {
    // With a whole half, the sum for the float just below 0.5 would round up to 1.
    constexpr float kAlmostHalf = 0.49999997F;
    const F32 exact = simd::load<F32>(std::as_bytes(values).data(), quarter) * inverse;
    return simd::truncate(exact + __builtin_elementwise_copysign(F32{} + kAlmostHalf, exact));
  };
  for (const size_t first : {0, 4}) {
    block.bytes(2 + 4 * first, simd::narrow(simd::narrow(codes(first), codes(first + 1)),
                                            simd::narrow(codes(first + 2), codes(first + 3))));
  }
}

void encode_tq1_0(Values values, BlockWriter& block) {
  const float scale = largest_magnitude(values);
  const float inverse = inverse_of(scale);
  block.half(52, scale);
  size_t at = 0;
  for (const size_t run : {32, 16, 4}) {
    const size_t count = std::min(5 * run, values.size());
    for (size_t first = 0; first < run; ++first) {
      int number = 0;
      for (size_t i = first; i < 5 * run; i += run)
        number = 3 * number + (i < count ? rounded(values[i] * inverse) + 1 : 0);
      block.add_bits(at++, (number * 256 + 242) / 243);
    }
    values = values.subspan(count);
  }
}

void encode_tq2_0(Values values, BlockWriter& block) {
  const float scale = largest_magnitude(values);
  const float inverse = inverse_of(scale);
  block.half(64, scale);
  for (size_t i = 0; i < values.size(); ++i)
    block.field<2, 32>(0, i, rounded(values[i] * inverse) + 1);
}

void encode_mxfp4(Values values, BlockWriter& block) {
  const float peak = largest_magnitude(values);
  const int code = peak > 0 ? std::max(floor_log2(peak) + 125, 0) : 0;
  block.add_bits(0, code);
  for (size_t i = 0; i < values.size(); ++i)
    block.field<4, 16>(1, i, nearest_fp4(values[i], mxfp4_unit(code)));
}

void encode_nvfp4(Values values, BlockWriter& block) {
  for (size_t first = 0; first < values.size(); first += kGroup) {
    const int code = nvfp4_scale_code(largest_magnitude(values.subspan(first, kGroup)) / 6);
    block.add_bits(first / kGroup, code);
    for (size_t i = first; i < first + kGroup; ++i)
      block.field<4, 8>(4, i, nearest_fp4(values[i], nvfp4_unit(code)));
  }
}

}  // namespace tensorspec::quant
