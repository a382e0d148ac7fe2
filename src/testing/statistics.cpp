#include "testing/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "testing/pairs.h"

namespace tensorspec::testing {
namespace {

using simd::F32;
using simd::F64;

// Sums of distances from one of the values, which lose little to cancellation.
struct Moments {
  F64 sum{};
  F64 squares{};

  void add(F64 distances) {
    sum += distances;
    squares += distances * distances;
  }
};

// The mean is not finite if any value is not.
template <class Float>
Statistics measure(std::span<const Float> values) {
  // Comparing needs no widening, so it takes as many at a time as a vector holds.
  using Vector = std::conditional_t<std::is_same_v<Float, float>, F32, F64>;
  constexpr size_t kLanes = simd::kLanes<Vector>;
  constexpr size_t kGroup = 4;
  if (values.empty()) return {};
  const F64 origin = simd::splat<F64>(static_cast<double>(values[0]));
  auto least = simd::splat<Vector>(values[0]);
  Vector greatest = least;
  decltype(least == least) zeros{};
  // With two, neither's additions wait for the other's.
  Moments first;
  Moments second;
  const auto take = [&](const std::byte* group) {
    for (size_t i = 0; i < kGroup / kLanes; ++i) {
      const auto some = simd::load<Vector>(group, i);
      least = some < least ? some : least;
      greatest = greatest < some ? some : greatest;
      zeros -= some == Vector{};
    }
    first.add(pair_at<Float>(group, 0) - origin);
    second.add(pair_at<Float>(group, 2) - origin);
  };
  // The last group is filled up with the first value, which adds nothing to the sums.
  const size_t whole = values.size() - values.size() % kGroup;
  std::array<Float, kGroup> last;
  for (size_t i = 0; i < kGroup; ++i) last[i] = values[whole + i < values.size() ? whole + i : 0];
  const size_t added_zeros = values[0] == 0 ? whole + kGroup - values.size() : 0;
  for (size_t i = 0; i < whole; i += kGroup) [[clang::always_inline]]
    take(std::as_bytes(values.subspan(i)).data());
  [[clang::always_inline]] take(std::as_bytes(std::span(last)).data());

  const auto count = static_cast<double>(values.size());
  const auto mean_of = [&](F64 lanes) { return (lanes[0] + lanes[1]) / count; };
  const double shift = mean_of(first.sum + second.sum);
  const double variance = mean_of(first.squares + second.squares) - shift * shift;
  Statistics found{.finite = count,
                   .zeros = static_cast<double>(__builtin_reduce_add(zeros) - added_zeros),
                   .least = least[0],
                   .greatest = greatest[0],
                   .mean = origin[0] + shift,
                   .deviation = std::sqrt(std::max(variance, 0.0))};
  for (size_t lane = 1; lane < kLanes; ++lane) {
    found.least = std::min<double>(found.least, least[lane]);
    found.greatest = std::max<double>(found.greatest, greatest[lane]);
  }
  return found;
}

// Squares of the largest doubles overflow, and those of the smallest vanish. So such values are
// measured again, in a unit of their own size.
template <class Float>
Statistics remeasured(Statistics found, std::span<Float> values) {
  const double reach = std::max(-found.least, found.greatest);
  if (reach == 0 || (reach > 0x1p-400 && reach < 0x1p400)) return found;
  const int exponent = std::ilogb(reach);
  for (Float& value : values) value = std::ldexp(value, -exponent);
  const Statistics scaled = measure<Float>(values);
  found.mean = std::ldexp(scaled.mean, exponent);
  found.deviation = std::ldexp(scaled.deviation, exponent);
  return found;
}

}  // namespace

template <class Float>
Statistics statistics_of(std::span<Float> values) {
  if (const Statistics all = measure<Float>(values); std::isfinite(all.mean))
    return remeasured(all, values);
  const auto nans = std::ranges::count_if(values, [](Float x) { return std::isnan(x); });
  const auto others = std::ranges::remove_if(values, [](Float x) { return !std::isfinite(x); });
  values = values.first(values.size() - others.size());
  Statistics finite = remeasured(measure<Float>(values), values);
  finite.nans = static_cast<double>(nans);
  return finite;
}

template <class Float>
void count_into(std::span<uint32_t> bins, double low, double high, std::span<const Float> values) {
  const double width = (high - low) / static_cast<double>(bins.size());
  const auto edge = [&](size_t bin) { return low + static_cast<double>(bin) * width; };
  const size_t last = bins.size() - 1;
  for (const double value : values) {
    if (std::isnan(value) || value < low || value > high) continue;
    auto bin = std::min(static_cast<size_t>((value - low) / width), last);
    // Rounding may have put it on the wrong side of an edge.
    if (value < edge(bin)) --bin;
    if (bin < last && value >= edge(bin + 1)) ++bin;
    ++bins[bin];
  }
}

template Statistics statistics_of(std::span<float>);
template Statistics statistics_of(std::span<double>);
template void count_into(std::span<uint32_t>, double, double, std::span<const float>);
template void count_into(std::span<uint32_t>, double, double, std::span<const double>);

}  // namespace tensorspec::testing
