#pragma once

// Each format's group `k`, from its block. The formats are GGML's, and so is the order of their
// float32 products, which decides the last bit.

#include <array>

#include "quant/blocks/block.h"

namespace tensorspec::quant {

inline Scaled scaled(U8 codes, float scale, int multiple = 1) {
  return {as<I8>(codes), scale * static_cast<float>(multiple)};
}

inline Scaled q1_0(Block b, size_t k) {
  return {as<I8>((lanes_of_bits(b.word(2 + 2 * k)) & 2) - 1), b.half(0)};
}

// Unlike the others, it keeps neighbours in the same byte.
inline Scaled q2_0(Block b, size_t k) {
  constexpr U8 kByte = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  constexpr U8 kLow = {1, 4, 16, 64, 1, 4, 16, 64, 1, 4, 16, 64, 1, 4, 16, 64};
  constexpr U8 kHigh = kLow + kLow;
  const U8 bytes = simd::look_up(as<U8>(simd::U32{b.read<uint32_t>(2 + 4 * k)}), kByte);
  const U8 codes = (as<U8>((bytes & kLow) == kLow) & 1) | (as<U8>((bytes & kHigh) == kHigh) & 2);
  return {as<I8>(codes - 1), b.half(0)};
}

inline Scaled q4_0(Block b, size_t k) { return {as<I8>(b.fields<4, 16>(2, k) - 8), b.half(0)}; }

inline Shifted q4_1(Block b, size_t k) {
  return {{as<I8>(b.fields<4, 16>(4, k)), b.half(0)}, b.half(2)};
}

// Four low bits, and a fifth from a 32-bit word before them.
inline U8 five_bits(Block b, size_t at, size_t k) {
  return b.fields<4, 16>(at + 4, k) | (lanes_of_bits(b.word(at + 2 * k)) & 16);
}

inline Scaled q5_0(Block b, size_t k) { return {as<I8>(five_bits(b, 2, k) - 16), b.half(0)}; }

inline Shifted q5_1(Block b, size_t k) {
  return {{as<I8>(five_bits(b, 4, k)), b.half(0)}, b.half(2)};
}

inline Scaled q8_0(Block b, size_t k) { return {b.read<I8>(2 + kGroup * k), b.half(0)}; }

inline Scaled q8_k(Block b, size_t k) { return {b.read<I8>(4 + kGroup * k), b.read<float>(0)}; }

// The K formats scale each part of a block by a small integer.

inline Shifted q2_k(Block b, size_t k) {
  return {scaled(b.fields<2, 32>(16, k), b.half(80), b.byte(k) & 15),
          -(b.half(82) * static_cast<float>(b.byte(k) >> 4))};
}

inline Scaled q3_k(Block b, size_t k) {
  return scaled((b.fields<2, 32>(32, k) | b.fields<1, 32, 2>(0, k)) - 4, b.half(108),
                b.field<4, 8>(96, k) + 16 * b.field<2, 4>(104, k) - 32);
}

// q4_k and q5_k have eight scales and eight minimums of six bits. `first` is 0 or 4, for which.
inline int six_bits(Block b, size_t part, size_t first) {
  const size_t n = first + part % 4;
  return part < 4 ? b.byte(4 + n) & 63 : b.field<4, 4>(12, n) + 16 * (b.byte(4 + n) >> 6);
}

inline Shifted with_six_bit_scales(Block b, size_t k, U8 codes) {
  return {scaled(codes, b.half(0), six_bits(b, k / 2, 0)),
          -(b.half(2) * static_cast<float>(six_bits(b, k / 2, 4)))};
}

inline Shifted q4_k(Block b, size_t k) { return with_six_bit_scales(b, k, b.fields<4, 32>(16, k)); }

inline Shifted q5_k(Block b, size_t k) {
  return with_six_bit_scales(b, k, b.fields<4, 32>(48, k) | b.fields<1, 32, 4>(16, k));
}

inline Scaled q6_k(Block b, size_t k) {
  return scaled((b.fields<4, 64>(0, k) | b.fields<2, 32, 4>(128, k)) - 32, b.half(208),
                b.read<int8_t>(192 + k));
}

// The ternary formats.

// A byte is a fraction of 256 in base 3. There are runs of 32, 16 and 4 bytes, and a run gives the
// first digit of each byte, then the second, and so on.
inline Scaled tq1_0(Block b, size_t k) {
  using simd::U16;
  constexpr std::array<uint16_t, 5> kPowers = {1, 3, 9, 27, 81};
  const U16 pairs =
      k < 15 ? b.read<U16>(k < 10 ? k % 2 * 16 : 32) : as<U16>(simd::U32{} + b.read<uint32_t>(48));
  const U16 powers =
      k < 15 ? U16{} + kPowers[k < 10 ? k / 2 : k - 10] : U16{1, 1, 3, 3, 9, 9, 27, 27};
  const U8 fraction = as<U8>((pairs * powers & 0xff) | (pairs & 0xff00) * powers);
  // A comparison gives -1 where it holds.
  return {as<I8>(fraction < 86) - as<I8>(fraction > 170), b.half(52)};
}

inline Scaled tq2_0(Block b, size_t k) { return {as<I8>(b.fields<2, 32>(0, k) - 1), b.half(64)}; }

// Formats whose four bits pick from a list of levels.

// Twice float4_e2m1fn, with no -0.
inline constexpr I8 kFp4Levels = {0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12};
inline constexpr I8 kIq4Levels = {-127, -104, -83, -65, -49, -35, -22, -10,
                                  1,    13,   25,  38,  53,  69,  89,  113};

inline I8 levels_at(I8 levels, U8 codes) { return as<I8>(simd::look_up(as<U8>(levels), codes)); }

// Half of a float8_e8m0fnu, except that 255 is a number too.
inline float mxfp4_unit(uint32_t code) {
  return as<float>(code < 2 ? 0x200000U << code : (code - 1) << 23);
}

// Half of an unsigned float8_e4m3fn, except that 127 is 0 and 255 is a number.
inline float nvfp4_unit(uint32_t code) {
  const uint32_t magnitude = code == 127 ? 0 : code & 127;
  return magnitude < 8 ? static_cast<float>(magnitude) * 0x1p-10F
                       : as<float>((magnitude << 20) + ((127 - 8) << 23));
}

inline Scaled mxfp4(Block b, size_t k) {
  return {levels_at(kFp4Levels, b.fields<4, 16>(1, k)), mxfp4_unit(b.byte(0))};
}

inline Scaled nvfp4(Block b, size_t k) {
  const auto bytes = b.read<uint64_t>(4 + 8 * k);
  return {levels_at(kFp4Levels, as<U8>(simd::U64{bytes, bytes >> 4}) & 15), nvfp4_unit(b.byte(k))};
}

inline Scaled iq4_nl(Block b, size_t k) {
  return {levels_at(kIq4Levels, b.fields<4, 16>(2, k)), b.half(0)};
}

inline Scaled iq4_xs(Block b, size_t k) {
  return scaled(as<U8>(levels_at(kIq4Levels, b.fields<4, 16>(8, k))), b.half(0),
                b.field<4, 1>(4, k / 2) + 16 * b.field<2, 1>(2, k / 2) - 32);
}

}  // namespace tensorspec::quant
