#pragma once

// 128-bit vectors. WASM gets its own instructions; native builds, which exist for the sanitizers,
// get plain loops with the same meaning.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace tensorspec::simd {

using I8 [[gnu::vector_size(16)]] = int8_t;
using U8 [[gnu::vector_size(16)]] = uint8_t;
using I16 [[gnu::vector_size(16)]] = int16_t;
using U16 [[gnu::vector_size(16)]] = uint16_t;
using I32 [[gnu::vector_size(16)]] = int32_t;
using U32 [[gnu::vector_size(16)]] = uint32_t;
using I64 [[gnu::vector_size(16)]] = int64_t;
using U64 [[gnu::vector_size(16)]] = uint64_t;
using F32 [[gnu::vector_size(16)]] = float;
using F64 [[gnu::vector_size(16)]] = double;

template <class To, class From>
[[gnu::always_inline]] inline To as(From value) {
  return __builtin_bit_cast(To, value);
}

template <class T>
[[gnu::always_inline]] inline T load(const std::byte* from, size_t index = 0) {
  T value;
  std::memcpy(&value, from + index * sizeof value, sizeof value);
  return value;
}

template <class T>
[[gnu::always_inline]] inline void store(std::byte* to, size_t index, T value) {
  std::memcpy(to + index * sizeof value, &value, sizeof value);
}

template <class Vector, class Lane>
[[gnu::always_inline]] inline Vector splat(Lane value) {
  // Unlike adding to zeros, this keeps the sign of -0.
  return value - Vector{};
}

// A value in every lane, held in a register. V8 would rebuild a literal vector at each use, inside
// the loop; going through `volatile` hides that it is one.
template <class Vector>
[[gnu::always_inline]] inline Vector constant(int64_t value) {
  const volatile Vector hidden = Vector{} + static_cast<decltype(auto(Vector{}[0]))>(value);
  return hidden;
}

[[gnu::always_inline]] inline F64 real_constant(double value) {
  return as<F64>(constant<I64>(as<int64_t>(value)));
}

// Calls `step` with the index of each vector in `size` bytes, rounded up to an even number.
template <class Step>
[[gnu::always_inline]] inline void for_each_vector(size_t size, Step step) {
#pragma clang loop unroll(disable)
  for (size_t i = 0; 16 * i < size; i += 2) {
    [[clang::always_inline]] step(i);
    [[clang::always_inline]] step(i + 1);
  }
}

// Takes `count` lanes through a function from one vector to another.
template <class Vector, class Convert>
[[gnu::always_inline]] inline void map_vectors(const std::byte* in, std::byte* out, size_t count,
                                               Convert convert) {
  for_each_vector(count * sizeof(Vector{}[0]),
                  [&](size_t i) { store(out, i, convert(load<Vector>(in, i))); });
}

// NaN stays NaN.
template <class Vector>
[[gnu::always_inline]] inline Vector clamp(Vector values, Vector lowest, Vector highest) {
  const Vector raised = values < lowest ? lowest : values;
  return highest < raised ? highest : raised;
}

template <class Vector>
[[gnu::always_inline]] inline Vector min(Vector a, Vector b) {
  return __builtin_elementwise_min(a, b);
}

template <class Vector>
[[gnu::always_inline]] inline Vector max(Vector a, Vector b) {
  return __builtin_elementwise_max(a, b);
}

[[gnu::always_inline]] inline U16 subtract_or_zero(U16 a, U16 b) {
  return __builtin_elementwise_sub_sat(a, b);
}

template <class Vector>
inline constexpr size_t kLanes = sizeof(Vector) / sizeof(Vector{}[0]);

// Lane i of the result is lane `kPick(i)` of `a` and `b` laid end to end.
template <auto kPick, class Vector>
[[gnu::always_inline]] inline Vector shuffle(Vector a, Vector b) {
  return [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    return __builtin_shufflevector(a, b, kPick(kLane)...);
  }(std::make_index_sequence<kLanes<Vector>>());
}

// The first or second halves of two vectors, interleaved.
template <class Vector>
[[gnu::always_inline]] inline Vector zip_low(Vector a, Vector b) {
  return shuffle<[](size_t i) { return i / 2 + i % 2 * kLanes<Vector>; }>(a, b);
}
template <class Vector>
[[gnu::always_inline]] inline Vector zip_high(Vector a, Vector b) {
  return shuffle<[](size_t i) { return (kLanes<Vector> + i) / 2 + i % 2 * kLanes<Vector>; }>(a, b);
}

template <class Vector>
[[gnu::always_inline]] inline Vector even_lanes(Vector a, Vector b) {
  return shuffle<[](size_t i) { return 2 * i; }>(a, b);
}

template <class Vector>
[[gnu::always_inline]] inline Vector odd_lanes(Vector a, Vector b) {
  return shuffle<[](size_t i) { return 2 * i + 1; }>(a, b);
}

// The first or second half of the lanes, at twice the width.
template <class Wide, size_t kHalf, class Vector>
[[gnu::always_inline]] inline Wide widen(Vector values) {
  return [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    return __builtin_convertvector(
        __builtin_shufflevector(values, values, (kHalf * kLanes<Wide> + kLane)...), Wide);
  }(std::make_index_sequence<kLanes<Wide>>());
}

// Turns bytes into floats without a conversion: a byte below the exponent of 2^23 is that much more
// than 2^23. Make one outside the loop, so that its vectors stay in registers.
template <class Bytes>
class ByteWidener {
 public:
  // Calls `take` with each quarter of the sixteen.
  [[gnu::always_inline]] void for_each_quarter(Bytes bytes, auto take) const {
    const U8 raised = as<U8>(bytes) + kRaise;
    const U16 low = widen<U16, 0>(raised);
    const U16 high = widen<U16, 1>(raised);
    [[clang::always_inline]] take(0, floats<0>(low));
    [[clang::always_inline]] take(1, floats<4>(low));
    [[clang::always_inline]] take(2, floats<0>(high));
    [[clang::always_inline]] take(3, floats<4>(high));
  }

 private:
  static constexpr uint8_t kRaise = std::is_same_v<Bytes, I8> ? 128 : 0;

  template <int k>
  [[nodiscard, gnu::always_inline]] F32 floats(U16 halves) const {
    return as<F32>(__builtin_shufflevector(halves, exponent_, k, k + 8, k + 1, k + 9, k + 2, k + 10,
                                           k + 3, k + 11)) -
           base_;
  }

  U16 exponent_ = constant<U16>(0x4b00);
  F32 base_ = as<F32>(constant<I32>(0x4b000000 + kRaise));
};

#ifdef __wasm_simd128__

// Both vectors' lanes at half the width, saturating.
inline I16 narrow(I32 a, I32 b) { return as<I16>(wasm_i16x8_narrow_i32x4(a, b)); }
inline I8 narrow(I16 a, I16 b) { return as<I8>(wasm_i8x16_narrow_i16x8(as<I32>(a), as<I32>(b))); }
inline U8 narrow_unsigned(I16 a, I16 b) {
  return as<U8>(wasm_u8x16_narrow_i16x8(as<I32>(a), as<I32>(b)));
}
// a[0]×b[0] + a[1]×b[1], and so on.
inline I32 dot(I16 a, I16 b) { return wasm_i32x4_dot_i16x8(as<I32>(a), as<I32>(b)); }
// table[index] in each lane; 0 past the end.
inline U8 look_up(U8 table, U8 index) {
  return as<U8>(wasm_i8x16_swizzle(as<I32>(table), as<I32>(index)));
}
inline F32 demote(F64 a, F64 b) {
  return as<F32>(__builtin_shufflevector(as<U64>(wasm_f32x4_demote_f64x2_zero(as<I32>(a))),
                                         as<U64>(wasm_f32x4_demote_f64x2_zero(as<I32>(b))), 0, 2));
}
// Two floats from memory, as doubles.
inline F64 load_promoted(const std::byte* from) {
  return as<F64>(wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from)));
}
// Towards zero, saturating; NaN gives 0.
inline I32 truncate(F32 values) { return wasm_i32x4_trunc_sat_f32x4(as<I32>(values)); }
inline bool any(I16 mask) { return wasm_i8x16_bitmask(as<I32>(mask)) != 0; }

#else

template <class To, class From>
To narrow_lanes(From a, From b) {
  using Limits = std::numeric_limits<decltype(auto(To{}[0]))>;
  constexpr size_t kHalf = kLanes<From>;
  To result;
  for (size_t i = 0; i < 2 * kHalf; ++i) {
    result[i] = std::clamp<int32_t>(i < kHalf ? a[i] : b[i - kHalf], Limits::min(), Limits::max());
  }
  return result;
}

inline I16 narrow(I32 a, I32 b) { return narrow_lanes<I16>(a, b); }
inline I8 narrow(I16 a, I16 b) { return narrow_lanes<I8>(a, b); }
inline U8 narrow_unsigned(I16 a, I16 b) { return narrow_lanes<U8>(a, b); }

inline I32 dot(I16 a, I16 b) {
  I32 result;
  for (int i = 0; i < 4; ++i) result[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
  return result;
}

inline U8 look_up(U8 table, U8 index) {
  U8 result;
  for (int i = 0; i < 16; ++i) result[i] = index[i] < 16 ? table[index[i]] : 0;
  return result;
}

inline F32 demote(F64 a, F64 b) {
  return __builtin_convertvector(__builtin_shufflevector(a, b, 0, 1, 2, 3), F32);
}

inline F64 load_promoted(const std::byte* from) {
  return F64{load<float>(from), load<float>(from, 1)};
}

inline I32 truncate(F32 values) {
  I32 result;
  for (int i = 0; i < 4; ++i) {
    const double value = values[i] == values[i] ? values[i] : 0;
    result[i] = static_cast<int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
  }
  return result;
}

inline bool any(I16 mask) { return __builtin_reduce_or(mask) != 0; }

#endif

}  // namespace tensorspec::simd
