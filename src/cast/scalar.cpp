#include "cast/scalar.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tensorspec {
namespace {

using Form = Number::Form;

bool is_finite(const Number& number) { return number.form <= Form::kFloat; }
bool is_zero(const Number& number) { return is_finite(number) && number.significand == 0; }

// The power of two of a nonzero number's leading bit.
int magnitude_of(const Number& number) {
  return number.exponent + std::bit_width(number.significand) - 1;
}

// Keeps the type's low bits, and extends the sign of a signed type.
uint64_t wrap(uint64_t bits, DType type) {
  const int unused = 64 - bits_of(type);
  const uint64_t top = bits << unused;
  return is_unsigned(type) ? top >> unused
                           : static_cast<uint64_t>(static_cast<int64_t>(top) >> unused);
}

// value / 2^shift, to nearest, ties to even.
uint64_t shift_and_round(uint64_t value, int shift) {
  if (shift <= 0) return value << -shift;
  if (shift > 64) return 0;
  const uint64_t half = uint64_t{1} << (shift - 1);
  const uint64_t whole = (value >> (shift - 1)) >> 1;
  const uint64_t rest = value & (half - 1 + half);
  return whole + (rest > half || (rest == half && (whole & 1) != 0) ? 1 : 0);
}

Number decode_float(uint64_t code, const FloatFormat& format) {
  const bool negative = (code & format.sign_bit()) != 0;
  const uint64_t magnitude = code & format.magnitude_mask();
  if (magnitude > format.max_code()) {
    const bool infinite = format.has_infinity() && magnitude == format.max_code() + 1;
    return {infinite ? Form::kInfinity : Form::kNaN, negative};
  }
  if (negative && magnitude == 0 && !format.has_negative_zero()) return {Form::kNaN, true};
  return {Form::kFloat, negative, format.significand_of(magnitude), format.exponent_of(magnitude)};
}

// Codes rise with the values, so a significand that rounds up to the next power of two carries
// into the exponent field by itself, and subnormals need no case of their own.
uint64_t round_magnitude(const Number& number, const FloatFormat& format) {
  if (number.significand == 0) return 0;
  const int exponent = std::max(magnitude_of(number), format.min_exponent());
  const uint64_t steps =
      shift_and_round(number.significand, exponent - format.mantissa - number.exponent);
  return (static_cast<uint64_t>(exponent - format.min_exponent()) << format.mantissa) + steps;
}

Encoded encode_float(const Number& number, const FloatFormat& format, bool saturate) {
  const uint64_t sign = number.negative ? format.sign_bit() : 0;
  if (number.form == Form::kNaN) {
    return format.has_nan() ? Encoded{sign | format.nan_code()} : Encoded{0, true};
  }
  const uint64_t beyond = format.max_code() + 1;
  const uint64_t code = is_finite(number) ? round_magnitude(number, format) : beyond;
  if (code < beyond) return {code == 0 && !format.has_negative_zero() ? 0 : sign | code};
  return {sign | (saturate || !format.has_nan() ? format.max_code() : beyond),
          is_finite(number) || !format.has_infinity()};
}

// float8_e8m0fnu, with the quirks that ml_dtypes, JAX, PyTorch and ONNX share: ties go up, and so
// does everything between the two smallest values.
Encoded encode_scale(const Number& number, const FloatFormat& format, bool saturate) {
  if (number.form == Form::kNaN) return {format.nan_code()};
  if (number.negative || is_zero(number)) return {saturate ? 0 : format.nan_code(), true};
  if (is_finite(number)) {
    const int field = magnitude_of(number) + format.bias;
    const uint64_t fraction = (number.significand << std::countl_zero(number.significand)) << 1;
    const bool rounds_up = field == 0 ? fraction != 0 : (fraction >> 63) != 0;
    const uint64_t code = field < 0 ? 0 : field + (rounds_up ? 1 : 0);
    if (code <= format.max_code()) return {code};
  }
  return {saturate ? format.max_code() : format.nan_code(), true};
}

// Floats truncate and always saturate; integers wrap unless told to saturate.
Encoded encode_integer(const Number& number, DType type, bool saturate) {
  if (number.form == Form::kNaN) return {0, true};
  const bool is_huge = !is_finite(number) || (!is_zero(number) && magnitude_of(number) >= 64);
  uint64_t magnitude = 0;
  if (!is_huge && !is_zero(number) && number.exponent > -64) {
    magnitude = number.exponent >= 0 ? number.significand << number.exponent
                                     : number.significand >> -number.exponent;
  }
  const uint64_t limit =
      number.negative ? 0 - static_cast<uint64_t>(integer_min(type)) : integer_max(type);
  const bool overflowed = is_huge || magnitude > limit;
  if (overflowed && (saturate || number.form != Form::kInteger)) magnitude = limit;
  return {wrap(number.negative ? 0 - magnitude : magnitude, type), overflowed};
}

// Copies of a fixed size compile to single loads and stores.
template <class T>
uint64_t load_as(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

uint64_t load(const std::byte* from, size_t size) {
  if (size == 1) return load_as<uint8_t>(from);
  if (size == 2) return load_as<uint16_t>(from);
  return size == 4 ? load_as<uint32_t>(from) : load_as<uint64_t>(from);
}

void store(std::byte* to, uint64_t code, size_t size) {
  static_assert(std::endian::native == std::endian::little);
  if (size == 1) std::memcpy(to, &code, 1);
  if (size == 2) std::memcpy(to, &code, 2);
  if (size == 4) std::memcpy(to, &code, 4);
  if (size == 8) std::memcpy(to, &code, 8);
}

}  // namespace

Number decode(uint64_t code, DType type) {
  if (is_floating(type)) return decode_float(code, info(type).format);
  if (is_bool(type)) return {Form::kInteger, false, code != 0 ? 1U : 0U};
  const uint64_t value = wrap(code, type);
  const bool negative = !is_unsigned(type) && (value >> 63) != 0;
  return {Form::kInteger, negative, negative ? 0 - value : value};
}

Encoded encode(const Number& number, DType type, bool saturate) {
  if (is_bool(type)) return {is_zero(number) ? 0U : 1U};
  if (!is_floating(type)) return encode_integer(number, type, saturate);
  const FloatFormat& format = info(type).format;
  return (format.is_scale() ? encode_scale : encode_float)(number, format, saturate);
}

size_t convert_each(const std::byte* in, DType from, std::byte* out, DType to, size_t count,
                    bool saturate) {
  const DType source = real_of(unquantized(from));
  const DType target = real_of(unquantized(to));
  // The imaginary part matters to a complex result, and to bool, which tests both parts.
  const size_t parts = is_complex(to) || (is_complex(from) && is_bool(to)) ? 2 : 1;
  size_t first_overflow = count;
  for (size_t index = 0; index < count; ++index, in += size_of(from), out += size_of(to)) {
    uint64_t code = 0;
    for (size_t part = 0; part < parts; ++part) {
      const bool is_present = part == 0 || is_complex(from);
      const Number number = is_present
                                ? decode(load(in + part * size_of(source), size_of(source)), source)
                                : Number{};
      const Encoded encoded = encode(number, target, saturate);
      if (encoded.overflowed) first_overflow = std::min(first_overflow, index);
      code = is_complex(to) ? encoded.code : code | encoded.code;
      store(out + (is_complex(to) ? part * size_of(target) : 0), code, size_of(target));
    }
  }
  return first_overflow;
}

}  // namespace tensorspec
