#pragma once

#include <algorithm>
#include <cstdint>

namespace tensorspec {

// What a format does with the codes that IEEE 754 sets aside.
enum class Specials : uint8_t {
  kIeee,          // The top exponent holds the infinities and NaNs.
  kNanOnly,       // "fn": no infinity; all ones is NaN.
  kUnsignedZero,  // "fnuz": no infinity; the code of -0 is NaN.
  kNone,          // Every code is a finite number.
  kScale,         // "fnu": a bare exponent, with no sign and no zero; all ones is NaN.
};

// A binary floating-point layout. Every limit derives from these four fields.
struct FloatFormat {
  uint8_t exponent = 0;
  uint8_t mantissa = 0;
  uint16_t bias = 0;
  Specials specials = Specials::kIeee;

  [[nodiscard]] constexpr bool is_scale() const { return specials == Specials::kScale; }
  [[nodiscard]] constexpr bool has_infinity() const { return specials == Specials::kIeee; }
  [[nodiscard]] constexpr bool has_nan() const { return specials != Specials::kNone; }
  [[nodiscard]] constexpr bool has_negative_zero() const {
    return specials != Specials::kUnsignedZero && !is_scale();
  }

  [[nodiscard]] constexpr uint64_t magnitude_mask() const {
    return (uint64_t{1} << (exponent + mantissa)) - 1;
  }
  [[nodiscard]] constexpr uint64_t sign_bit() const {
    return is_scale() ? 0 : magnitude_mask() + 1;
  }

  // The code of the largest finite value. The next code up is infinity, else NaN.
  [[nodiscard]] constexpr uint64_t max_code() const {
    if (has_infinity()) return magnitude_mask() - (uint64_t{1} << mantissa);
    return magnitude_mask() - (specials == Specials::kNanOnly || is_scale() ? 1 : 0);
  }

  // The positive quiet NaN; zero where the format has none.
  [[nodiscard]] constexpr uint64_t nan_code() const {
    if (!has_nan()) return 0;
    return max_code() + 1 + (has_infinity() ? uint64_t{1} << (mantissa - 1) : 0);
  }

  // The power of two of the smallest normal value.
  [[nodiscard]] constexpr int min_exponent() const { return (is_scale() ? 0 : 1) - bias; }

  // A finite code is worth significand_of(code) × 2^exponent_of(code).
  [[nodiscard]] constexpr uint64_t significand_of(uint64_t code) const {
    const uint64_t implicit = uint64_t{1} << mantissa;
    return code < implicit && !is_scale() ? code : (code & (implicit - 1)) | implicit;
  }
  [[nodiscard]] constexpr int exponent_of(uint64_t code) const {
    return std::max(static_cast<int>(code >> mantissa) - bias, min_exponent()) - mantissa;
  }

  [[nodiscard]] double value_of(uint64_t code) const;
  [[nodiscard]] double max() const { return value_of(max_code()); }
  [[nodiscard]] double min() const { return is_scale() ? smallest_normal() : -max(); }
  [[nodiscard]] double epsilon() const;
  [[nodiscard]] double smallest_normal() const;
  [[nodiscard]] double smallest_subnormal() const { return value_of(is_scale() ? 0 : 1); }
};

}  // namespace tensorspec
