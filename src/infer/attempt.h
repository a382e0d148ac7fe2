#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "ops/mismatch.h"

namespace tensorspec::infer {

// What a caller asked for. Its failures all read alike, with the rule as their help:
// "Cannot multiply [2, 3] by [4, 5]: axis 1 of [2, 3] is 3, but axis 0 of [4, 5] is 4."
struct Attempt {
  using Clause = std::initializer_list<Piece>;

  const char* verb;
  std::span<const Shape> operands;
  const char* between = " with ";
  // Shown after the verb, if there is one.
  std::string_view equation = {};

  [[nodiscard]] Failure refuse(ErrorCode code, Clause clause, std::string_view rule) const;
  [[nodiscard]] Failure refuse(const ops::Mismatch& mismatch, std::string_view rule) const;
  // For shapes that don't fit, and for another argument that is wrong.
  [[nodiscard]] Failure clash(Clause clause, std::string_view rule) const;
  [[nodiscard]] Failure misuse(Clause clause, std::string_view rule) const;
  [[nodiscard]] Failure repeated(int64_t axis) const;

  // "axis 1 of [2, 3]".
  [[nodiscard]] std::string describe(ops::Place place) const;

  // Counted from the start.
  [[nodiscard]] Result<size_t> axis(int64_t axis, size_t rank) const;
  // The same for several, which must differ.
  [[nodiscard]] Result<std::vector<int>> axes(std::span<const int64_t> axes, size_t rank) const;
};

}  // namespace tensorspec::infer
