#include "testing/closeness.h"

#include <algorithm>
#include <cmath>

#include "testing/pairs.h"

namespace tensorspec::testing {
namespace {

using enum DType;
using simd::F64;
using simd::I64;
using simd::load;

constexpr size_t kRun = 128;

// A 64-bit integer is `real + rest`, which keeps its difference from a neighbour exact.
struct Number {
  double real;
  double imaginary = 0;
  double rest = 0;

  [[nodiscard]] bool is_nan() const { return std::isnan(real) || std::isnan(imaginary); }
};

template <class Integer>
Number split(Integer value) {
  const Integer rest = value % 2048;
  return {.real = static_cast<double>(value - rest), .rest = static_cast<double>(rest)};
}

Number number_at(Operand operand, size_t index) {
  const auto [type, data] = operand;
  if (type == kFloat32) return {load<float>(data, index)};
  if (type == kFloat64) return {load<double>(data, index)};
  if (type == kInt64) return split(load<int64_t>(data, index));
  if (type == kUInt64) return split(load<uint64_t>(data, index));
  return {load<double>(data, 2 * index), load<double>(data, 2 * index + 1)};
}

double magnitude(double real, double imaginary) {
  return imaginary == 0 ? std::abs(real) : std::hypot(real, imaginary);
}

// How many steps from zero the nearest of the dtype's numbers is. The value is finite.
__int128 ordinal(double value, const Steps& steps) {
  const int exponent = std::max(std::ilogb(value), steps.least_exponent);
  const double within =
      std::nearbyint(std::scalbn(std::abs(value), steps.mantissa_bits - exponent));
  const int64_t count = (int64_t{exponent - steps.least_exponent} << steps.mantissa_bits) +
                        static_cast<int64_t>(within);
  return value < 0 ? -count : count;
}

bool are_within(double a, double b, const Steps& steps) {
  return std::abs(static_cast<double>(ordinal(a, steps) - ordinal(b, steps))) <= steps.most;
}

}  // namespace

Tolerance default_tolerance(DType type) {
  if (type == kFloat16) return {1e-3, 1e-5};
  if (type == kBFloat16) return {1.6e-2, 1e-5};
  if (real_of(type) == kFloat32 || is_quantized(type)) return {1.3e-6, 1e-5};
  if (real_of(type) == kFloat64) return {1e-7, 1e-7};
  return {};
}

DType compared_as(DType type, DType other) {
  const auto fits_float32 = [](DType each) { return bits_of(each) <= 16 || each == kFloat32; };
  if (fits_float32(type) && fits_float32(other)) return kFloat32;
  if (is_complex(type)) return kComplex128;
  return bits_of(type) == 64 ? type : kFloat64;
}

void Worst::consider(Worst other) {
  if (!std::isnan(error) && (std::isnan(other.error) || other.error > error)) *this = other;
}

// The fast path: most runs are finite and hold no new worst error, so they need only counting. It
// gives false for any other run.
template <class Float>
bool Comparison::add_unremarkable(Operand actual, Operand expected, size_t start, size_t end) {
  const F64 absolute = F64{} + rule_.tolerance.absolute;
  const F64 relative = F64{} + rule_.tolerance.relative;
  const F64 worst_absolute = F64{} + absolute_.error;
  const F64 worst_relative = F64{} + relative_.error;
  const I64 all_count = I64{} - (mismatches_ == 0 ? 1 : 0);
  Sums<F64> sums;
  I64 far{};
  I64 records{};
  for (size_t i = start; i < end; i += 2) {
    const F64 wanted = pair_at<Float>(expected.data, i);
    const F64 size = __builtin_elementwise_abs(wanted);
    const F64 given = pair_at<Float>(actual.data, i);
    const F64 error = __builtin_elementwise_abs(given - wanted);
    const I64 is_far = error > absolute + relative * size;
    sums.add(given, wanted, error);
    far -= is_far;
    records |= (is_far | all_count) & ((error > worst_absolute) | (error > worst_relative * size));
  }
  const auto total = [](F64 lanes) { return lanes[0] + lanes[1]; };
  const double sum = total(sums.squared_errors);
  const int64_t count = far[0] + far[1];
  if ((records[0] | records[1]) != 0 || !std::isfinite(sum) || (count > 0 && mismatches_ == 0))
    return false;
  sums_.squared_errors += sum;
  sums_.actual_squares += total(sums.actual_squares);
  sums_.expected_squares += total(sums.expected_squares);
  sums_.products += total(sums.products);
  mismatches_ += count;
  finite_ += static_cast<int64_t>(end - start);
  return true;
}

void Comparison::add_one(Operand actual, Operand expected, size_t place) {
  const Number a = number_at(actual, place);
  const Number b = number_at(expected, place);
  const double error = magnitude((a.real - b.real) + (a.rest - b.rest), a.imaginary - b.imaginary);
  if (std::isfinite(error)) {
    sums_.add(a.real + a.rest, b.real + b.rest, error);
    sums_.add(a.imaginary, b.imaginary, 0);
    ++finite_;
  }
  const bool are_equal = a.real == b.real && a.imaginary == b.imaginary && a.rest == b.rest;
  if (are_equal || (rule_.nans_are_equal && a.is_nan() && b.is_nan())) return;
  const double size = magnitude(b.real + b.rest, b.imaginary);
  const auto& [tolerance, steps, _] = rule_;
  const bool is_close =
      std::isfinite(error) && (steps ? are_within(a.real, b.real + b.rest, *steps) &&
                                           are_within(a.imaginary, b.imaginary, *steps)
                                     : error <= tolerance.absolute + tolerance.relative * size);
  if (is_close && mismatches_ > 0) return;
  if (!is_close && mismatches_++ == 0) absolute_ = relative_ = {.error = -1};
  const int64_t index = seen_ + static_cast<int64_t>(place);
  absolute_.consider({error, index});
  relative_.consider({error / size, index});
}

void Comparison::add(Operand actual, Operand expected, size_t count) {
  const DType shared = actual.type == expected.type && !rule_.steps ? actual.type : kBool;
  for (size_t start = 0; start < count; start += kRun) {
    const size_t end = std::min(start + kRun, count);
    const bool is_done =
        end % 2 == 0 &&
        ((shared == kFloat32 && add_unremarkable<float>(actual, expected, start, end)) ||
         (shared == kFloat64 && add_unremarkable<double>(actual, expected, start, end)));
    for (size_t i = start; i < end && !is_done; ++i) add_one(actual, expected, i);
  }
  seen_ += static_cast<int64_t>(count);
}

}  // namespace tensorspec::testing
