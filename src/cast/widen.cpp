#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

// A float32 whose low half is zero: every value of a byte-sized type is one.
uint16_t top_half(const KernelContext& context, size_t code) {
  return load<uint32_t>(context.table.data(), code) >> 16;
}

// Stores eight such halves as floats.
[[gnu::always_inline]] inline void store_halves(std::byte* out, size_t vector, U16 halves,
                                                U16 zero) {
  store(out, vector, zip_low(zero, halves));
  store(out, vector + 1, zip_high(zero, halves));
}

// Sixteen 16-bit values, in the form that a byte shuffle can look up.
struct SplitTable {
  U8 low{};
  U8 high{};

  void set(size_t index, uint16_t value) {
    low[index] = value & 0xFF;
    high[index] = value >> 8;
  }
};

SplitTable nibble_table(const KernelContext& context) {
  SplitTable table;
  for (size_t code = 0; code < 16; ++code) table.set(code, top_half(context, code));
  return table;
}

[[gnu::always_inline]] inline void store_nibbles(std::byte* out, SplitTable table, U8 codes,
                                                 U16 zero) {
  const U8 low = look_up(table.low, codes);
  const U8 high = look_up(table.high, codes);
  store_halves(out, 0, as<U16>(zip_low(low, high)), zero);
  store_halves(out, 2, as<U16>(zip_high(low, high)), zero);
}

// The quiet NaN, with the sign kept, in place of any other.
[[gnu::always_inline]] inline U16 canonical_nan(U16 halves, I16 magnitude, I16 infinity, I16 nan) {
  return halves ^ as<U16>((magnitude > infinity) & (magnitude ^ nan));
}

}  // namespace

void widen_bfloat16(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  const auto zero = constant<U16>(0);
  const auto magnitude_mask = constant<I16>(0x7FFF);
  const auto infinity = constant<I16>(0x7F80);
  const auto nan = constant<I16>(0x7FC0);
  for (size_t done = 0; done < count; done += 16, in += 32, out += 64) {
    for (size_t i = 0; i < 2; ++i) {
      const auto halves = load<U16>(in, i);
      store_halves(out, 2 * i,
                   canonical_nan(halves, as<I16>(halves) & magnitude_mask, infinity, nan), zero);
    }
  }
}

// Moving the fields into place gives the value × 2^-112, subnormals included, so one exact
// multiplication finishes the job. Infinity and NaN are rare enough for a branch.
void widen_float16(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                   size_t count) {
  const auto fields = constant<U16>(0x8FFF);
  const auto scale = as<F32>(constant<I32>((127 + 112) << 23));
  const auto magnitude_mask = constant<I16>(0x7FFF);
  const auto largest = constant<I16>(0x7BFF);
  const auto infinity = constant<I16>(0x7C00);
  const auto nan = constant<I16>(0x7E00);
  const auto top_exponent = constant<I16>(0x7F80);
  const auto scaled = [&](U16 halves, auto zip) {
    return as<I32>(as<F32>(zip(halves << 13, as<U16>(as<I16>(halves) >> 3) & fields)) * scale);
  };
  const auto low = [](U16 a, U16 b) { return zip_low(a, b); };
  const auto high = [](U16 a, U16 b) { return zip_high(a, b); };
  for (size_t done = 0; done < count; done += 16, in += 32, out += 64) {
    const std::array halves = {load<U16>(in, 0), load<U16>(in, 1)};
    const std::array magnitudes = {as<I16>(halves[0]) & magnitude_mask,
                                   as<I16>(halves[1]) & magnitude_mask};
    if (!any(max(magnitudes[0], magnitudes[1]) > largest)) [[likely]] {
      for (size_t i = 0; i < 2; ++i) {
        store(out, 2 * i, scaled(halves[i], low));
        store(out, 2 * i + 1, scaled(halves[i], high));
      }
      continue;
    }
    for (size_t i = 0; i < 2; ++i) {
      const U16 clean = canonical_nan(halves[i], magnitudes[i], infinity, nan);
      const auto special = as<U16>((magnitudes[i] > largest) & top_exponent);
      store(out, 2 * i, scaled(clean, low) | as<I32>(zip_low(U16{}, special)));
      store(out, 2 * i + 1, scaled(clean, high) | as<I32>(zip_high(U16{}, special)));
    }
  }
}

// A normal value's top half is linear in its code. The exceptions are among the eight lowest codes
// (subnormals) and the eight highest (infinity and NaN), so one 16-entry table corrects them.
void widen_float8(const KernelContext& context, const std::byte* in, std::byte* out, size_t count) {
  const FloatFormat& format = info(context.from).format;
  const int step = 1 << (7 - format.mantissa);
  const int offset = (127 - format.bias) << 7;
  SplitTable corrections;
  for (size_t index = 0; index < 16; ++index) {
    const size_t code = (index - 8) & 0x7F;
    corrections.set(index, top_half(context, code) ^ (code * step + offset));
  }
  const auto zero = constant<U16>(0);
  const auto steps = constant<U16>(step);
  const auto offsets = constant<U16>(offset);
  const auto magnitude_mask = constant<U8>(0x7F);
  const auto eight = constant<U8>(8);
  const auto sign_alone = constant<U8>(0x80);
  const bool minus_zero_is_nan = !format.has_negative_zero();
  for (size_t done = 0; done < count; done += 16, in += 16, out += 64) {
    const auto codes = load<U8>(in);
    const U8 magnitudes = codes & magnitude_mask;
    const U8 index = (codes + eight) & magnitude_mask;
    U8 low = look_up(corrections.low, index);
    U8 high = look_up(corrections.high, index) ^ codes ^ magnitudes;
    if (minus_zero_is_nan) {
      const auto is_nan = as<U8>(codes == sign_alone);
      low ^= is_nan & 0xC0;
      high ^= is_nan & magnitude_mask;
    }
    const U16 first = as<U16>(zip_low(magnitudes, as<U8>(zero))) * steps + offsets;
    const U16 second = as<U16>(zip_high(magnitudes, as<U8>(zero))) * steps + offsets;
    store_halves(out, 0, first ^ as<U16>(zip_low(low, high)), zero);
    store_halves(out, 2, second ^ as<U16>(zip_high(low, high)), zero);
  }
}

void widen_nibbles(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  const SplitTable table = nibble_table(context);
  const auto zero = constant<U16>(0);
  const auto mask = constant<U8>(15);
  for (size_t done = 0; done < count; done += 16, in += 16, out += 64) {
    store_nibbles(out, table, load<U8>(in) & mask, zero);
  }
}

void widen_packed_nibbles(const KernelContext& context, const std::byte* in, std::byte* out,
                          size_t count) {
  const SplitTable table = nibble_table(context);
  const auto zero = constant<U16>(0);
  const auto mask = constant<U8>(15);
  for (size_t done = 0; done < count; done += 32, in += 16, out += 128) {
    const auto pairs = load<U8>(in);
    const U8 firsts = pairs & mask;
    const U8 seconds = as<U8>(as<U16>(pairs) >> 4) & mask;
    store_nibbles(out, table, zip_low(firsts, seconds), zero);
    store_nibbles(out + 64, table, zip_high(firsts, seconds), zero);
  }
}

}  // namespace tensorspec
