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

  template <size_t kRows>
  static void add_rows(const std::byte* values, size_t length, std::byte* totals) {
    const size_t stride = length * sizeof(Value);
#pragma clang loop unroll(disable)
    for (size_t i = 0; i + 2 <= length; i += 2) {
      Pair sum = pair_at(values, i);
      for (size_t row = 1; row < kRows; ++row) sum += pair_at(values + row * stride, i);
      store(totals, i / 2, load<Pair>(totals, i / 2) + sum);
    }
    for (size_t row = 0; length % 2 != 0 && row < kRows; ++row) {
      add(totals, length - 1, load<Value>(values + row * stride, length - 1));
    }
  }

  // Four rows at a time, so that the totals are read and written a quarter as often.
  [[gnu::noinline]] static void sum_columns(const std::byte* values, size_t count, size_t length,
                                            std::byte* totals) {
    const size_t stride = length * sizeof(Value);
    for (; count >= 4; count -= 4, values += 4 * stride) add_rows<4>(values, length, totals);
    for (; count > 0; --count, values += stride) add_rows<1>(values, length, totals);
  }

  // Adds the values at these offsets of each cell, which share a total. The loop over the cells is
  // the inner one, because it is the long one.
  static void add_terms(const Cells& cells, std::byte* totals, size_t offset, auto... others) {
    const size_t step = cells.targets.size() * sizeof(Value);
    const size_t stride = cells.stride * sizeof(Total);
    const std::byte* cell = cells.values;
    std::byte* total = totals + cells.targets[offset] * sizeof(Total);
#pragma clang loop unroll_count(4)
    for (size_t left = cells.count; left > 0; --left, cell += step, total += stride) {
      add(total, 0,
          (static_cast<Total>(load<Value>(cell, offset)) + ... + load<Value>(cell, others)));
    }
  }

  // Two values at a time, so that the totals are read and written half as often.
  static void sum_within(const Cells& cells, std::byte* totals) {
    constexpr uint8_t kNone = UINT8_MAX;
    std::array<uint8_t, Cells::kLargest> waiting;
    waiting.fill(kNone);
    for (size_t offset = 0; offset < cells.targets.size(); ++offset) {
      uint8_t& partner = waiting[cells.targets[offset]];
      if (partner != kNone) add_terms(cells, totals, offset, size_t{partner});
      partner = partner == kNone ? offset : kNone;
    }
    for (size_t target = 0; target < cells.stride; ++target) {
      if (waiting[target] != kNone) add_terms(cells, totals, waiting[target]);
    }
  }

  static void run(const Cells& cells, std::byte* totals) {
    const size_t length = cells.targets.size();
    if (cells.stride == 0) {
      std::array<std::byte, Cells::kLargest * sizeof(Total)> sums{};
      run(Rows{cells.values, cells.count, length, false}, sums.data());
      for (size_t i = 0; i < length; ++i)
        add(totals, cells.targets[i], load<Total>(sums.data(), i));
      return;
    }
    // So many cells stay in the nearest cache from one pass over them to the next.
    const size_t batch = 2048 / length;
    for (size_t first = 0; first < cells.count; first += batch) {
      Cells some = cells;
      some.values += first * length * sizeof(Value);
      some.count = std::min(batch, cells.count - first);
      sum_within(some, totals + first * cells.stride * sizeof(Total));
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

template <class Block>
void accumulate_as(DType stage, const Block& block, std::byte* totals) {
  if (stage == DType::kFloat32) return Adder<float>::run(block, totals);
  if (stage == DType::kFloat64) return Adder<double>::run(block, totals);
  Adder<uint64_t>::run(block, totals);
}

}  // namespace

void accumulate(DType stage, const Rows& rows, std::byte* totals) {
  accumulate_as(stage, rows, totals);
}

void accumulate(DType stage, const Cells& cells, std::byte* totals) {
  accumulate_as(stage, cells, totals);
}

}  // namespace tensorspec
