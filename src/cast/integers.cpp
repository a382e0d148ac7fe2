#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

// With this bit flipped, signed and unsigned numbers trade places and keep their order.
constexpr int64_t kTopBit = INT64_MIN;

template <class Vector>
void extend(bool is_signed, const std::byte* in, std::byte* out, size_t count) {
  constexpr size_t kLaneBits = 8 * sizeof(Vector{}[0]);
  const auto keeps_sign = constant<Vector>(is_signed ? -1 : 0);
  for_each_vector(count * kLaneBits / 8, [&](size_t i) {
    const auto values = load<Vector>(in, i);
    const Vector high = (values >> (kLaneBits - 1)) & keeps_sign;
    store(out, 2 * i, zip_low(values, high));
    store(out, 2 * i + 1, zip_high(values, high));
  });
}

template <class Half>
[[gnu::always_inline]] inline Half low_halves(const std::byte* in, size_t pair) {
  return even_lanes(load<Half>(in, 2 * pair), load<Half>(in, 2 * pair + 1));
}

}  // namespace

void int16_to_int32(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count) {
  extend<I16>(!is_unsigned(context.from), in, out, count);
}

void int32_to_int64(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count) {
  extend<I32>(!is_unsigned(context.from), in, out, count);
}

void int64_to_int32(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  for_each_vector(4 * count, [&](size_t i) { store(out, i, low_halves<I32>(in, i)); });
}

void int32_to_int16(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  for_each_vector(2 * count, [&](size_t i) { store(out, i, low_halves<I16>(in, i)); });
}

void int32_to_int8(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                   size_t count) {
  const auto mask = constant<I32>(0xFF);
  const auto eight_at = [&](size_t i) {
    return narrow(load<I32>(in, 2 * i) & mask, load<I32>(in, 2 * i + 1) & mask);
  };
  for_each_vector(count, [&](size_t i) {
    store(out, i, narrow_unsigned(eight_at(2 * i), eight_at(2 * i + 1)));
  });
}

void int8_to_sub_byte(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  const auto mask = constant<U8>((1 << bits_of(context.to)) - 1);
  const auto sign = constant<U8>(-integer_min(context.to));
  map_vectors<U8>(in, out, count, [&](U8 values) { return ((values & mask) ^ sign) - sign; });
}

void clamp_integers(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count) {
  const int64_t flip = is_unsigned(context.from) ? kTopBit : 0;
  const int64_t least = std::max(integer_min(context.from), integer_min(context.to));
  const uint64_t most = std::min(integer_max(context.from), integer_max(context.to));
  const auto flips = constant<I64>(flip);
  const auto lowest = constant<I64>(least ^ flip);
  const auto highest = constant<I64>(static_cast<int64_t>(most) ^ flip);
  map_vectors<I64>(in, out, count,
                   [&](I64 values) { return clamp(values ^ flips, lowest, highest) ^ flips; });
}

// Each 32-bit half becomes the significand of a double with a fixed exponent. Taking the fixed
// parts away is exact, so only the last addition rounds.
void integers_to_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                         size_t count) {
  const bool is_signed = !is_unsigned(context.from);
  const auto flips = constant<U64>(is_signed ? kTopBit : 0);
  const auto low_mask = constant<U64>(UINT32_MAX);
  const auto low_base = as<U64>(real_constant(0x1p52));
  const auto high_base = as<U64>(real_constant(0x1p84));
  const F64 excess = real_constant(0x1p84 + 0x1p52 + (is_signed ? 0x1p63 : 0));
  map_vectors<U64>(in, out, count, [&](U64 values) {
    const auto high = as<F64>(((values ^ flips) >> 32) | high_base);
    return (high - excess) + as<F64>((values & low_mask) | low_base);
  });
}

// Past 2^52, the last 11 bits give way to one that says whether any was set ("round to odd").
void shorten_integers(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  const auto centre = constant<U64>(is_unsigned(context.from) ? 0 : int64_t{1} << 52);
  const auto last_bits = constant<U64>(0x7FF);
  const auto zero = constant<U64>(0);
  map_vectors<U64>(in, out, count, [&](U64 values) {
    const U64 tail = last_bits & ~as<U64>(((values + centre) >> 53) == zero);
    return (values | ((values & tail) + tail)) & ~tail;
  });
}

}  // namespace tensorspec
