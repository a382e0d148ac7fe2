#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "broadcast/plan.h"
#include "cast/converter.h"

namespace tensorspec {

// Sums a tensor over its repeated axes in fixed memory, however large input and output are.
//
// The output is made one tile at a time. The input of a tile is a set of contiguous stretches,
// which the caller feeds in chunks. Offsets and counts are in parts: a complex element has two.
class Summation {
 public:
  // The most parts that one step moves.
  static constexpr size_t kChunk = 16384;

  struct Step {
    enum class Action : uint8_t { kDone, kFeed, kDrain };

    Action action = Action::kDone;
    int64_t offset = 0;
    size_t count = 0;
  };

  // `type` is an integer, float or complex type, and `runs` describes a non-empty input.
  Summation(DType type, std::vector<Run> runs);

  // After kFeed, the caller fills `in` with that part of the input before calling again.
  // After kDrain, `out` holds that part of the output.
  Step next(const std::byte* in, std::byte* out);

 private:
  [[nodiscard]] int64_t tile_rows() const;
  [[nodiscard]] int64_t stretch_start() const;
  void add_chunk(const std::byte* in, size_t count);
  Step drain(std::byte* out);

  DType stage_;
  Converter to_stage_;
  Converter from_totals_;
  std::vector<std::byte> staged_;
  std::vector<std::byte> totals_;

  // A tile covers up to `rows_per_tile_` indices of axis `split_`, and all axes inside that one.
  std::vector<Run> axes_;
  size_t split_ = 0;
  int64_t rows_per_tile_ = 1;
  int64_t inputs_per_row_ = 1;
  int64_t outputs_per_row_ = 1;
  // The products of the kept and of the repeated axes outside the split.
  std::array<int64_t, 2> outer_size_ = {1, 1};

  std::array<int64_t, 2> outer_index_ = {0, 0};
  int64_t first_row_ = 0;
  int64_t fed_ = 0;
  size_t pending_ = 0;
  int64_t drained_ = 0;
};

}  // namespace tensorspec
