// The loops take values in pairs and in runs, so every length is tried, in buffers with no slack.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

#include "testing/closeness.h"
#include "testing/statistics.h"

namespace tensorspec::testing {
namespace {

constexpr size_t kLongest = 600;

std::vector<float> counting_to(size_t length) {
  std::vector<float> values(length);
  for (size_t i = 0; i < length; ++i) values[i] = static_cast<float>(i);
  return values;
}

Operand operand_of(const std::vector<float>& values) {
  return {DType::kFloat32, std::as_bytes(std::span(values)).data()};
}

TEST(Comparison, FindsAMismatchInTheLastPlace) {
  for (size_t length = 1; length <= kLongest; ++length) {
    const std::vector<float> expected = counting_to(length);
    std::vector<float> actual = expected;
    actual.back() += 2;
    Comparison comparison({.tolerance = {.absolute = 1}});
    comparison.add(operand_of(actual), operand_of(expected), length);
    ASSERT_EQ(comparison.mismatches(), 1) << length;
    ASSERT_EQ(comparison.worst_absolute().index, length - 1);
    ASSERT_EQ(comparison.sums().squared_errors, 4) << length;
  }
}

TEST(Statistics, LeaveOutWhatIsNotFinite) {
  for (size_t length = 2; length <= kLongest; ++length) {
    std::vector<float> values = counting_to(length);
    values.back() = std::numeric_limits<float>::quiet_NaN();
    const Statistics found = statistics_of<float>(values);
    const auto n = static_cast<double>(length - 1);
    ASSERT_EQ(found.nans, 1) << length;
    ASSERT_EQ(found.zeros, 1) << length;
    ASSERT_EQ(found.greatest, n - 1);
    ASSERT_EQ(found.mean, (n - 1) / 2);
    ASSERT_DOUBLE_EQ(found.deviation, std::sqrt((n * n - 1) / 12));
  }
}

}  // namespace
}  // namespace tensorspec::testing
