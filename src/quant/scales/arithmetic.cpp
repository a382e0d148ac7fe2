#include "quant/scales/arithmetic.h"

#include <limits>

#include "cast/simd.h"

namespace tensorspec::quant {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)
using Piece = ScalePlan::Piece;

constexpr size_t kStep = 16;

// Four elements' scales and zero points.
struct Terms {
  F32 scale;
  F32 zero;
};

// Calls `step(place, terms)` for sixteen elements at a time, where `terms(i)` is for the ith four
// of them. What a step writes past the end of its run, the next one writes again.
[[gnu::always_inline]] inline void for_each_step(const Piece& given, size_t place,
                                                 const Window& window, auto step) {
  const Piece piece = given;
  const auto& scales = window[0];
  const auto& zeros = window[1];
  for (size_t time = 0; time < piece.times; ++time, place += piece.length) {
    if (piece.repeat > 1) {
      piece.for_each_run(place, [&](size_t start, size_t count, size_t index) {
        const Terms terms{splat<F32>(scales[index]), splat<F32>(zeros[index])};
        for (size_t i = 0; i < count; i += kStep) step(start + i, [&](size_t) { return terms; });
      });
      continue;
    }
    for (size_t i = 0; i < piece.length; i += kStep) {
      const auto four = [&](const ChunkOf<float>& floats, size_t quarter) {
        return load<F32>(reinterpret_cast<const std::byte*>(&floats[piece.first + i]), quarter);
      };
      step(place + i,
           [&](size_t quarter) { return Terms{four(scales, quarter), four(zeros, quarter)}; });
    }
  }
}

// Takes float32 through `convert(values, terms)`, which gives four floats of any width.
[[gnu::always_inline]] inline void map_floats(const Piece& piece, size_t place,
                                              const Window& window, const std::byte* in,
                                              std::byte* out, auto convert) {
  for_each_step(piece, place, window, [&](size_t at, auto terms) {
#pragma clang loop unroll(full)
    for (size_t i = 0; i < 4; ++i) {
      const auto results = convert(load<F32>(in + at * sizeof(float), i), terms(i));
      store(out + at * sizeof(results) / 4, i, results);
    }
  });
}

F32 dequantized(F32 codes, Terms terms) { return (codes - terms.zero) * terms.scale; }

template <class Bytes>
[[gnu::flatten]] void dequantize_bytes(const Piece& piece, size_t place, const Window& window,
                                       DType /*target*/, const std::byte* in, std::byte* out) {
  const ByteWidener<Bytes> widener;
  for_each_step(piece, place, window, [&](size_t at, auto terms) {
    widener.for_each_quarter(load<Bytes>(in + at), [&](size_t i, F32 codes) {
      store(out + at * sizeof(float), i, dequantized(codes, terms(i)));
    });
  });
}

[[gnu::flatten]] void dequantize_floats(const Piece& piece, size_t place, const Window& window,
                                        DType /*target*/, const std::byte* in, std::byte* out) {
  map_floats(piece, place, window, in, out, dequantized);
}

[[gnu::flatten]] void quantize_to_floats(const Piece& piece, size_t place, const Window& window,
                                         DType /*target*/, const std::byte* in, std::byte* out) {
  // A narrower target saturates when it is cast to.
  const F32 highest = splat<F32>(std::numeric_limits<float>::max());
  map_floats(piece, place, window, in, out, [&](F32 values, Terms terms) {
    return clamp(values / terms.scale, -highest, highest);
  });
}

// The zero point is added in float64, which holds every sum that fits 32 bits.
[[gnu::flatten]] void quantize_to_wide_integers(const Piece& piece, size_t place,
                                                const Window& window, DType /*target*/,
                                                const std::byte* in, std::byte* out) {
  map_floats(piece, place, window, in, out, [](F32 values, Terms terms) {
    const F32 steps = __builtin_elementwise_roundeven(values / terms.scale);
    return std::array{widen<F64, 0>(steps) + widen<F64, 0>(terms.zero),
                      widen<F64, 1>(steps) + widen<F64, 1>(terms.zero)};
  });
}

[[gnu::flatten]] void quantize_to_bytes(const Piece& piece, size_t place, const Window& window,
                                        DType target, const std::byte* in, std::byte* out) {
  // Adding this rounds ties to even, and leaves the integer in the float's lowest bits.
  constexpr float kShift = 0x1.8p23F;
  const F32 shift = as<F32>(constant<I32>(as<int32_t>(kShift)));
  const F32 lowest = shift + static_cast<float>(integer_min(target));
  const F32 highest = shift + static_cast<float>(integer_max(target));
  const I32 low_byte = constant<I32>(0xff);
  for_each_step(piece, place, window, [&](size_t at, auto terms) {
    const auto codes = [&](size_t i) {
      const F32 sums =
          load<F32>(in + at * sizeof(float), i) / terms(i).scale + shift + terms(i).zero;
      // NaN becomes 0, as in a cast.
      return as<I32>(clamp(sums, lowest, highest)) & (sums == sums) &
             low_byte;  // NOLINT(misc-redundant-expression)
    };
    store(out + at, 0, narrow_unsigned(narrow(codes(0), codes(1)), narrow(codes(2), codes(3))));
  });
}

DType byte_like(DType integer) { return is_unsigned(integer) ? DType::kUInt8 : DType::kInt8; }

}  // namespace

Arithmetic dequantizing(DType source) {
  using enum DType;
  if (unquantized(source) == kInt8) return {source, kFloat32, dequantize_bytes<I8>};
  if (unquantized(source) == kUInt8) return {source, kFloat32, dequantize_bytes<U8>};
  return {kFloat32, kFloat32, dequantize_floats};
}

Arithmetic quantizing(DType target) {
  using enum DType;
  if (is_floating(target)) return {kFloat32, kFloat32, quantize_to_floats};
  if (bits_of(target) > 8) return {kFloat32, kFloat64, quantize_to_wide_integers};
  return {kFloat32, bits_of(target) == 8 ? target : byte_like(target), quantize_to_bytes};
}

}  // namespace tensorspec::quant
