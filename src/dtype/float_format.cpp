#include "dtype/float_format.h"

#include <cmath>

namespace tensorspec {

double FloatFormat::value_of(uint64_t code) const {
  return std::ldexp(static_cast<double>(significand_of(code)), exponent_of(code));
}

double FloatFormat::epsilon() const { return std::ldexp(1.0, -mantissa); }

double FloatFormat::smallest_normal() const { return std::ldexp(1.0, min_exponent()); }

}  // namespace tensorspec
