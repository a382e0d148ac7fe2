#include "dtype/lossless.h"

#include <bit>

namespace tensorspec {
namespace {

bool holds_floats(const FloatFormat& to, const FloatFormat& from) {
  return to.mantissa >= from.mantissa && to.max() >= from.max() && to.min() <= from.min() &&
         to.smallest_subnormal() <= from.smallest_subnormal() &&
         (to.has_infinity() || !from.has_infinity()) && (to.has_nan() || !from.has_nan()) &&
         (to.has_negative_zero() || !from.has_negative_zero());
}

bool holds_integers(const FloatFormat& to, DType from) {
  return !to.is_scale() && std::bit_width(integer_max(from)) <= to.mantissa + 1 &&
         static_cast<double>(integer_max(from)) <= to.max() &&
         static_cast<double>(integer_min(from)) >= to.min();
}

}  // namespace

bool is_lossless_cast(DType from, DType to) {
  from = unquantized(from);
  to = unquantized(to);
  if (is_complex(from) && !is_complex(to)) return false;
  if (is_inexact(from)) return is_inexact(to) && holds_floats(info(to).format, info(from).format);
  if (is_inexact(to)) return holds_integers(info(to).format, from);
  return integer_min(to) <= integer_min(from) && integer_max(to) >= integer_max(from);
}

}  // namespace tensorspec
