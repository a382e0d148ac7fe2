// Real numbers cross as float64: settings at the start of `output`, and results there too.

#include <emscripten/bind.h>

#include <algorithm>
#include <cmath>

#include "bindings/staged_floats.h"
#include "cast/simd.h"
#include "testing/closeness.h"
#include "testing/statistics.h"

namespace tensorspec::bindings {
namespace {

std::optional<testing::Comparison> comparison;

template <size_t kCount>
std::array<double, kCount> read_reals() {
  return simd::load<std::array<double, kCount>>(output.data());
}

Status default_tolerance(Arguments& arguments, Answer& /*answer*/) {
  simd::store(output.data(), 0, testing::default_tolerance(arguments.dtype()));
  return {};
}

// The settings are the two tolerances; and the steps, or NaN, with their format.
Status start_comparing(Arguments& arguments, Answer& /*answer*/) {
  const auto [relative, absolute, most, mantissa_bits, least_exponent] = read_reals<5>();
  const testing::Steps steps{most, static_cast<int>(mantissa_bits),
                             static_cast<int>(least_exponent)};
  comparison.emplace(testing::Rule{{relative, absolute},
                                   std::isnan(most) ? std::nullopt : std::optional(steps),
                                   arguments.flag()});
  return {};
}

// The storages of the actual values, in `input`, and of the expected ones, in `output`; and a
// count.
Status compare_chunk(Arguments& arguments, Answer& /*answer*/) {
  const size_t actual = arguments.count();
  const size_t expected = arguments.count();
  const size_t count = arguments.count();
  const auto operand = [&](StagingBuffer& staged, size_t from, size_t other) {
    const DType type = testing::compared_as(storage_of(from).type, storage_of(other).type);
    return testing::Operand{type, staged_as(type, from, count, staged)};
  };
  if (comparison)
    comparison->add(operand(input, actual, expected), operand(output, expected, actual), count);
  return {};
}

Status finish_comparing(Arguments& /*arguments*/, Answer& /*answer*/) {
  if (!comparison) return {};
  const auto absolute = comparison->worst_absolute();
  const auto relative = comparison->worst_relative();
  const auto& sums = comparison->sums();
  simd::store(output.data(), 0,
              std::array{static_cast<double>(comparison->mismatches()),
                         static_cast<double>(comparison->finite()), sums.squared_errors,
                         sums.actual_squares, sums.expected_squares, sums.products, absolute.error,
                         static_cast<double>(absolute.index), relative.error,
                         static_cast<double>(relative.index)});
  return {};
}

// Takes a storage and a count, and calls `use` with the chunk in `input` as floats or doubles.
void with_reals(Arguments& arguments, auto use) {
  const size_t from = arguments.count();
  const size_t count = arguments.count();
  if (testing::compared_as(storage_of(from).type, DType::kFloat32) == DType::kFloat32) {
    use(std::span(reinterpret_cast<float*>(staged_as(DType::kFloat32, from, count)), count));
  } else {
    use(std::span(reinterpret_cast<double*>(staged_as(DType::kFloat64, from, count)), count));
  }
}

Status measure_chunk(Arguments& arguments, Answer& /*answer*/) {
  with_reals(arguments,
             [](auto values) { simd::store(output.data(), 0, testing::statistics_of(values)); });
  return {};
}

// The number of bins, and then the chunk. The settings are the range, and the results are uint32.
Status count_chunk(Arguments& arguments, Answer& /*answer*/) {
  const auto range = read_reals<2>();
  const std::span bins(reinterpret_cast<uint32_t*>(output.data()), arguments.count());
  std::ranges::fill(bins, 0);
  with_reals(arguments, [&]<class Float>(std::span<Float> values) {
    testing::count_into<Float>(bins, range[0], range[1], values);
  });
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(testing) {
  emscripten::function("defaultTolerance", answering<default_tolerance>);
  emscripten::function("startComparing", answering<start_comparing>);
  emscripten::function("compareChunk", answering<compare_chunk>);
  emscripten::function("finishComparing", answering<finish_comparing>);
  emscripten::function("measureChunk", answering<measure_chunk>);
  emscripten::function("countChunk", answering<count_chunk>);
}

}  // namespace tensorspec::bindings
