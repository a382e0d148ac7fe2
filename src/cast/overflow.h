#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cast/converter.h"

namespace tensorspec {

// Finds values that a cast has no place for.
//
// Rounding keeps order, so the values that fit are one interval of the source's, and perhaps its
// infinities and NaNs. The scalar converter is asked where that interval ends.
class OverflowFinder {
 public:
  explicit OverflowFinder(Cast cast);

  [[nodiscard]] const Cast& cast() const { return cast_; }
  // False if the target has a place for every value of the source.
  [[nodiscard]] bool may_find() const { return may_find_; }
  // The index of the first, or `count`. The buffer needs kBufferSlack.
  [[nodiscard]] size_t find(const std::byte* in, size_t count) const;

 private:
  [[nodiscard]] bool overflows(uint64_t code) const;
  // A source's code as a signed number that rises with its value. It is its own inverse.
  [[nodiscard]] int64_t rank_of(int64_t code) const;
  [[nodiscard]] int64_t last_that_fits(int64_t fitting, int64_t end) const;

  [[nodiscard]] size_t find_among_bytes(const std::byte* in, size_t count) const;
  template <class Vector, class Unsigned>
  [[nodiscard]] size_t find_by_rank(const std::byte* in, size_t count) const;

  Cast cast_;
  // Real and unquantized.
  DType from_;
  DType to_;
  bool may_find_ = true;

  // For a source of one byte or less.
  std::array<bool, 256> overflows_{};

  // For a wider one. Codes are extended by their top bit.
  int64_t magnitude_mask_ = 0;
  int64_t unsigned_flip_ = 0;
  int64_t lowest_rank_ = 0;
  int64_t highest_rank_ = 0;
  // Floats with a larger magnitude field are infinities or NaNs that the target has.
  int64_t largest_judged_ = 0;
};

}  // namespace tensorspec
