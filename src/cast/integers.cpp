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

[[gnu::always_inline]] inline I32 high_halves(const std::byte* in, size_t pair) {
  return odd_lanes(load<I32>(in, 2 * pair), load<I32>(in, 2 * pair + 1));
}

// Each 32-bit half becomes the significand of a double with a fixed exponent. Taking the fixed
// parts away is exact, so only the last addition rounds. `adjust` gives the low halves to use.
[[gnu::always_inline]] inline void join_halves(bool is_signed, const std::byte* in, std::byte* out,
                                               size_t count, auto adjust) {
  const auto flips = constant<I32>(is_signed ? INT32_MIN : 0);
  const auto low_base = constant<I32>(as<int64_t>(0x1p52) >> 32);
  const auto high_base = constant<I32>(as<int64_t>(0x1p84) >> 32);
  const F64 excess = real_constant(0x1p84 + 0x1p52 + (is_signed ? 0x1p63 : 0));
  const auto join = [&](I32 high, I32 low) { return (as<F64>(high) - excess) + as<F64>(low); };
  for_each_vector(4 * count, [&](size_t i) {
    const I32 high = high_halves(in, i);
    const auto low = as<I32>(adjust(as<U32>(high), low_halves<U32>(in, i)));
    store(out, 2 * i, join(zip_low(high ^ flips, high_base), zip_low(low, low_base)));
    store(out, 2 * i + 1, join(zip_high(high ^ flips, high_base), zip_high(low, low_base)));
  });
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

void integers_to_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                         size_t count) {
  join_halves(!is_unsigned(context.from), in, out, count,
              [](U32 /*high*/, U32 low) { return low; });
}

// Past 2^52, the last 11 bits give way to one that says whether any was set ("round to odd").
void integers_to_short_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                               size_t count) {
  const bool is_signed = !is_unsigned(context.from);
  const auto centre = constant<U32>(is_signed ? 1 << 20 : 0);
  const auto last_bits = constant<U32>(0x7FF);
  const auto zero = constant<U32>(0);
  join_halves(is_signed, in, out, count, [&](U32 high, U32 low) {
    const U32 tail = last_bits & ~as<U32>(((high + centre) >> 21) == zero);
    return (low | ((low & tail) + tail)) & ~tail;
  });
}

// Clamps to int32, which WASM converts four at a time.
void integers_for_narrowing(const KernelContext& context, const std::byte* in, std::byte* out,
                            size_t count) {
  const auto keeps_sign = constant<I32>(is_unsigned(context.from) ? 0 : -1);
  const auto largest = constant<I32>(INT32_MAX);
  for_each_vector(4 * count, [&](size_t i) {
    const auto low = low_halves<I32>(in, i);
    const I32 high = high_halves(in, i);
    const I32 sign = (high >> 31) & keeps_sign;
    const I32 fits = (high == sign) & ((low >> 31) == sign);
    store(out, i, __builtin_convertvector(fits ? low : largest ^ sign, F32));
  });
}

}  // namespace tensorspec
