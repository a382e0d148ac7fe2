#include "cast/accumulate.h"

#include <array>

#include "cast/simd.h"

namespace tensorspec {
namespace {

using simd::load;
using simd::store;

template <class Value>
struct Adder {
  using Total = std::conditional_t<std::is_integral_v<Value>, uint64_t, double>;
  using Pair = std::conditional_t<std::is_integral_v<Value>, simd::U64, simd::F64>;

  [[gnu::always_inline]] static Pair pair_at(const std::byte* values, size_t index) {
    values += index * sizeof(Value);
    if constexpr (std::is_same_v<Value, float>) {
      return simd::load_promoted(values);
    } else {
      return load<Pair>(values);
    }
  }

  static void add(std::byte* totals, size_t index, Total amount) {
    store(totals, index, load<Total>(totals, index) + amount);
  }

  // Four running sums, so that the additions overlap.
  static Total sum_row(const std::byte* row, size_t length) {
    std::array<Pair, 4> sums{};
    size_t i = 0;
    for (; i + 8 <= length; i += 8) {
      for (size_t lane = 0; lane < 4; ++lane) sums[lane] += pair_at(row, i + 2 * lane);
    }
    const Pair both = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    Total sum = both[0] + both[1];
#pragma clang loop vectorize(disable) unroll(disable)
    for (; i < length; ++i) sum += load<Value>(row, i);
    return sum;
  }

  // Four rows at a time, so that the totals are read and written a quarter as often.
  [[gnu::noinline]] static void sum_columns(const std::byte* values, size_t count, size_t length,
                                            std::byte* totals) {
    const size_t stride = length * sizeof(Value);
    for (; count > 0; values += stride * (count >= 4 ? 4 : 1), count -= count >= 4 ? 4 : 1) {
      size_t i = 0;
      for (; count >= 4 && i + 2 <= length; i += 2) {
        const Pair sum = (pair_at(values, i) + pair_at(values + stride, i)) +
                         (pair_at(values + 2 * stride, i) + pair_at(values + 3 * stride, i));
        store(totals, i / 2, load<Pair>(totals, i / 2) + sum);
      }
#pragma clang loop vectorize(disable) unroll(disable)
      for (; i < length; ++i) {
        for (size_t row = 0; row < (count >= 4 ? 4U : 1U); ++row)
          add(totals, i, load<Value>(values + row * stride, i));
      }
    }
  }

  static void run(Rows rows, std::byte* totals) {
    if (rows.sum_along) {
      for (size_t row = 0; row < rows.count; ++row) {
        add(totals, row, sum_row(rows.values + row * rows.length * sizeof(Value), rows.length));
      }
      return;
    }
    // Short rows, such as pixels, are summed many abreast and folded at the end.
    constexpr size_t kAbreast = 32;
    if (rows.length < kAbreast && rows.count >= 8 * kAbreast) {
      std::array<std::byte, kAbreast * kAbreast * sizeof(Total)> wide{};
      const size_t width = rows.length * kAbreast;
      sum_columns(rows.values, rows.count / kAbreast, width, wide.data());
      Adder<Total>::sum_columns(wide.data(), kAbreast, rows.length, totals);
      rows.values += rows.count / kAbreast * width * sizeof(Value);
      rows.count %= kAbreast;
    }
    sum_columns(rows.values, rows.count, rows.length, totals);
  }
};

}  // namespace

void accumulate(DType stage, const Rows& rows, std::byte* totals) {
  if (stage == DType::kFloat32) return Adder<float>::run(rows, totals);
  if (stage == DType::kFloat64) return Adder<double>::run(rows, totals);
  Adder<uint64_t>::run(rows, totals);
}

}  // namespace tensorspec
