#pragma once

// Whether two tensors are close, as torch.testing.assert_close says, but in float64 for any dtype.

#include <cstddef>
#include <optional>

#include "dtype/dtype.h"

namespace tensorspec::testing {

struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

// PyTorch's.
Tolerance default_tolerance(DType type);

// The numbers that a float dtype has, for counting the steps between two of them.
struct Steps {
  double most;
  int mantissa_bits;
  int least_exponent;
};

struct Rule {
  Tolerance tolerance;
  // If it is there, it replaces the tolerance.
  std::optional<Steps> steps;
  bool nans_are_equal = false;
};

// float32 if that holds both dtypes, and otherwise the widest that holds `type` exactly.
DType compared_as(DType type, DType other);

// Elements of a type that `compared_as` gave.
struct Operand {
  DType type;
  const std::byte* data;
};

// The largest error among the mismatches, or among all if there are none. NaN is the largest.
struct Worst {
  double error = 0;
  int64_t index = -1;

  void consider(Worst other);
};

// Sums over the pairs whose difference is finite.
template <class Real>
struct Sums {
  Real squared_errors{};
  Real actual_squares{};
  Real expected_squares{};
  Real products{};

  void add(Real actual, Real expected, Real error) {
    squared_errors += error * error;
    actual_squares += actual * actual;
    expected_squares += expected * expected;
    products += actual * expected;
  }
};

class Comparison {
 public:
  explicit Comparison(Rule rule) : rule_(rule) {}

  // Takes the next elements of each.
  void add(Operand actual, Operand expected, size_t count);

  [[nodiscard]] int64_t mismatches() const { return mismatches_; }
  [[nodiscard]] Worst worst_absolute() const { return absolute_; }
  [[nodiscard]] Worst worst_relative() const { return relative_; }
  // How many differences are finite.
  [[nodiscard]] int64_t finite() const { return finite_; }
  [[nodiscard]] const Sums<double>& sums() const { return sums_; }

 private:
  template <class Float>
  bool add_unremarkable(Operand actual, Operand expected, size_t start, size_t end);
  void add_one(Operand actual, Operand expected, size_t place);

  Rule rule_;
  int64_t seen_ = 0;
  int64_t finite_ = 0;
  int64_t mismatches_ = 0;
  Sums<double> sums_;
  Worst absolute_;
  Worst relative_;
};

}  // namespace tensorspec::testing
