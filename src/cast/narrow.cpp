#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

constexpr int32_t kInfinityBits = 0x7F800000;

// The float32 bits of the value at which results stop rising: the largest finite one or, where
// overflow has a code of its own, the value that this code would otherwise have had.
int32_t ceiling_bits(const KernelContext& context) {
  const FloatFormat& format = info(context.to).format;
  const uint64_t code = format.max_code() + (context.saturate || !format.has_nan() ? 0 : 1);
  return static_cast<int32_t>((code << (23 - format.mantissa)) + ((127U - format.bias) << 23));
}

// Rounds magnitudes to a format whose exponent is narrower than float32's.
//
// Adding the power of two whose last place is the target's spacing makes the hardware round, to
// nearest and ties to even, subnormals included. The sum then has the exponent in its high half
// and the rounded significand in its low half, and a dot product joins them.
class AdditionRounder {
 public:
  explicit AdditionRounder(const FloatFormat& format)
      : smallest_normal_(constant<I32>((127 + format.min_exponent()) << 23)),
        scale_(constant<U32>((23 - format.mantissa) << 23)),
        weights_(
            as<I16>(constant<I32>((1 << (16 + width(format) - 7)) | (1 << spare_bits(format))))),
        base_(
            constant<I32>((127 + format.min_exponent() + 23 - format.mantissa) << width(format))) {}

  // The codes come out shifted left by this much.
  static int spare_bits(const FloatFormat& format) { return width(format) - format.mantissa; }

  [[gnu::always_inline]] I32 operator()(I32 magnitudes) const {
    const U32 power = as<U32>(max(magnitudes & exponent_mask_, smallest_normal_)) + scale_;
    return dot(as<I16>(as<F32>(magnitudes) + as<F32>(power)), weights_) - base_;
  }

 private:
  static int width(const FloatFormat& format) { return std::max<int>(format.mantissa, 7); }

  I32 exponent_mask_ = constant<I32>(kInfinityBits);
  I32 smallest_normal_;
  U32 scale_;
  I16 weights_;
  I32 base_;
};

// bfloat16 is the top half of a float32, so rounding is an integer addition.
class HalvingRounder {
 public:
  [[gnu::always_inline]] I32 operator()(I32 magnitudes) const {
    return as<I32>(as<U32>(magnitudes) + almost_half_ + as<U32>((magnitudes >> 16) & one_)) >> 16;
  }

 private:
  U32 almost_half_ = constant<U32>(0x7FFF);
  I32 one_ = constant<I32>(1);
};

// Eight floats, taken apart.
struct Rounded {
  I16 codes;
  // Only the top bit of each lane counts.
  I16 signs;
  I16 is_nan;
};

// Calls `join(first, second, out, careful)` for each sixteen floats, which `size` bytes each
// replace.
//
// Overflow and NaN are rare, and a third of the work. So a block is first done as if it had
// neither, and only done again, carefully, if its largest magnitude says otherwise.
template <class Rounder, class Join>
[[gnu::always_inline]] inline void narrow_blocks(const KernelContext& context, const std::byte* in,
                                                 std::byte* out, size_t count, size_t size,
                                                 Rounder round, Join join) {
  constexpr size_t kBlock = 512;
  const auto ceiling = constant<I32>(ceiling_bits(context));
  const auto magnitude_mask = constant<I32>(0x7FFFFFFF);
  for (size_t start = 0; start < count; start += kBlock) {
    I32 largest = ceiling;
    const auto take_eight = [&](const std::byte* from, auto careful) -> Rounded {
      const auto a = load<I32>(from, 0);
      const auto b = load<I32>(from, 1);
      const I32 size_a = a & magnitude_mask;
      const I32 size_b = b & magnitude_mask;
      if constexpr (careful) {
        return {narrow(round(min(size_a, ceiling)), round(min(size_b, ceiling))), narrow(a, b),
                narrow(as<I32>(as<F32>(a) != as<F32>(a)), as<I32>(as<F32>(b) != as<F32>(b)))};
      } else {
        largest = max(largest, max(size_a, size_b));
        return {narrow(round(size_a), round(size_b)), narrow(a, b), {}};
      }
    };
    const auto pass = [&](auto careful) {
      const std::byte* const end = in + 4 * std::min(count, start + kBlock);
      std::byte* to = out + start * size;
      for (const std::byte* from = in + 4 * start; from < end; from += 64, to += 16 * size) {
        join(take_eight(from, careful), take_eight(from + 32, careful), to, careful);
      }
    };
    pass(std::false_type());
    if (any(as<I16>(largest != ceiling))) pass(std::true_type());
  }
}

template <class Rounder>
void narrow_to_halves(const KernelContext& context, Rounder round, const std::byte* in,
                      std::byte* out, size_t count) {
  const auto nan = constant<I16>(static_cast<int64_t>(info(context.to).format.nan_code()));
  const auto sign_mask = constant<I16>(0x8000);
  narrow_blocks(
      context, in, out, count, 2, round, [&](Rounded a, Rounded b, std::byte* to, auto careful) {
        store(to, 0, (careful ? max(a.codes, a.is_nan & nan) : a.codes) | (a.signs & sign_mask));
        store(to, 1, (careful ? max(b.codes, b.is_nan & nan) : b.codes) | (b.signs & sign_mask));
      });
}

}  // namespace

void narrow_to_float16(const KernelContext& context, const std::byte* in, std::byte* out,
                       size_t count) {
  narrow_to_halves(context, AdditionRounder(info(context.to).format), in, out, count);
}

void narrow_to_bfloat16(const KernelContext& context, const std::byte* in, std::byte* out,
                        size_t count) {
  narrow_to_halves(context, HalvingRounder(), in, out, count);
}

void narrow_to_byte_float(const KernelContext& context, const std::byte* in, std::byte* out,
                          size_t count) {
  const FloatFormat& format = info(context.to).format;
  const int spare_bits = AdditionRounder::spare_bits(format);
  const auto nan = constant<U8>(static_cast<int64_t>(format.nan_code()));
  const auto sign_bit = constant<U8>(static_cast<int64_t>(format.sign_bit()));
  const bool has_nan = format.has_nan();
  const bool has_negative_zero = format.has_negative_zero();
  narrow_blocks(context, in, out, count, 1, AdditionRounder(format),
                [&](Rounded a, Rounded b, std::byte* to, auto careful) {
                  const auto is_nan = as<U8>(narrow(a.is_nan, b.is_nan));
                  U8 codes = narrow_unsigned(a.codes >> spare_bits, b.codes >> spare_bits);
                  if (careful) codes = max(codes, is_nan & nan);
                  U8 result = codes | (as<U8>(narrow(a.signs, b.signs) < 0) & sign_bit);
                  if (!has_negative_zero) result &= ~as<U8>(codes == 0);
                  if (careful && !has_nan) result &= ~is_nan;
                  store(to, 0, result);
                });
}

void demote_float64(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  const auto payload = constant<I32>(0x003FFFFF);
  for (size_t done = 0; done < count; done += 8, in += 64, out += 32) {
    for (size_t i = 0; i < 2; ++i) {
      const F32 floats = demote(load<F64>(in, 2 * i), load<F64>(in, 2 * i + 1));
      store(out, i, as<I32>(floats) & ~(as<I32>(floats != floats) & payload));
    }
  }
}

// Cuts the significand to 13 places, and sets the last if anything was cut ("round to odd").
// float32 holds that exactly, and it falls on the same side of every tie of a narrower format.
void demote_for_narrowing(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                          size_t count) {
  const auto tail = constant<U64>((int64_t{1} << 39) - 1);
  const auto head = constant<U64>(-(int64_t{1} << 39));
  const auto cut = [&](U64 bits) { return as<F64>((bits | ((bits & tail) + tail)) & head); };
  for (size_t done = 0; done < count; done += 8, in += 64, out += 32) {
    store(out, 0, demote(cut(load<U64>(in, 0)), cut(load<U64>(in, 1))));
    store(out, 1, demote(cut(load<U64>(in, 2)), cut(load<U64>(in, 3))));
  }
}

}  // namespace tensorspec
