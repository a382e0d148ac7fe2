#include <cmath>

#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

// Turns any NaN into the quiet one of the same sign.
class NanCleaner {
 public:
  [[gnu::always_inline]] F64 operator()(F64 values) const {
    const auto is_nan = as<U64>(values != values);
    return as<F64>((as<U64>(values) & ~(is_nan & significand_)) | (is_nan & quiet_));
  }

 private:
  U64 significand_ = constant<U64>((int64_t{1} << 52) - 1);
  U64 quiet_ = constant<U64>(int64_t{1} << 51);
};

// Takes a double to the nearest whole number towards zero that an integer type holds; NaN to 0.
class Truncator {
 public:
  explicit Truncator(DType type)
      : lowest_(real_constant(static_cast<double>(integer_min(type)))),
        highest_(real_constant(largest_double_in(type))) {}

  [[gnu::always_inline]] F64 operator()(F64 values) const {
    const auto numbers = as<F64>(as<I64>(values) & as<I64>(values == values));
    return __builtin_elementwise_trunc(clamp(numbers, lowest_, highest_));
  }

  [[nodiscard]] F64 highest() const { return highest_; }

 private:
  static double largest_double_in(DType type) {
    const uint64_t largest = integer_max(type);
    const int excess_bits = std::max(std::bit_width(largest) - 53, 0);
    return static_cast<double>(largest >> excess_bits << excess_bits);
  }

  F64 lowest_;
  F64 highest_;
};

// Adding 1.5 × 2^52 leaves a whole number of under 2^51 in the sum's low bits.
class WholeNumberReader {
 public:
  [[gnu::always_inline]] U64 operator()(F64 whole) const {
    return as<U64>(whole + shifter_) - as<U64>(shifter_);
  }

 private:
  F64 shifter_ = real_constant(0x1.8p52);
};

}  // namespace

void promote_float32(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                     size_t count) {
  const NanCleaner clean;
  for_each_vector(8 * count, [&](size_t i) { store(out, i, clean(load_promoted(in + 8 * i))); });
}

void clamp_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  const F64 highest = real_constant(context.saturate ? info(context.to).format.max() : INFINITY);
  const F64 lowest = -highest;
  const NanCleaner clean;
  map_vectors<F64>(in, out, count,
                   [&](F64 values) { return clean(clamp(values, lowest, highest)); });
}

void truncate_float32(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  const auto lowest = constant<I32>(integer_min(context.to));
  const auto highest = constant<I32>(static_cast<int64_t>(integer_max(context.to)));
  map_vectors<F32>(in, out, count,
                   [&](F32 values) { return min(max(truncate(values), lowest), highest); });
}

void truncate_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  const Truncator truncated(context.to);
  const WholeNumberReader as_integer;
  map_vectors<F64>(in, out, count, [&](F64 values) { return as_integer(truncated(values)); });
}

// WASM has no vector instruction for this, so the halves are converted apart.
void truncate_float64_to_64_bits(const KernelContext& context, const std::byte* in, std::byte* out,
                                 size_t count) {
  const Truncator truncated(context.to);
  const WholeNumberReader as_integer;
  const F64 up = real_constant(0x1p32);
  const F64 down = real_constant(0x1p-32);
  const auto largest = constant<U64>(static_cast<int64_t>(integer_max(context.to)));
  map_vectors<F64>(in, out, count, [&](F64 values) {
    const F64 whole = truncated(values);
    const F64 high = __builtin_elementwise_floor(whole * down);
    return (as_integer(high) << 32) | as_integer(whole - high * up) |
           (as<U64>(values > truncated.highest()) & largest);
  });
}

// The code is the exponent, after adding half a step. See encode_scale for the rules at the ends.
void round_float64_to_scale(const KernelContext& context, const std::byte* in, std::byte* out,
                            size_t count) {
  const FloatFormat& format = info(context.to).format;
  const F64 smallest = real_constant(format.min());
  const F64 second = real_constant(2 * format.min());
  const F64 ceiling = real_constant(format.max() * (context.saturate ? 1 : 2));
  const F64 floor = real_constant(context.saturate ? -INFINITY : 0x1p-1074);
  const auto rebias = constant<U64>((int64_t{1} << 51) - (int64_t{1023 - format.bias} << 52));
  const auto nan = constant<U64>(static_cast<int64_t>(format.nan_code()));
  map_vectors<F64>(in, out, count, [&](F64 values) {
    const U64 codes = (as<U64>(clamp(values, second, ceiling)) + rebias) >> 52;
    return (codes & as<U64>(values > smallest)) | (nan & ~as<U64>(values >= floor));
  });
}

}  // namespace tensorspec
