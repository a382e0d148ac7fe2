#pragma once

#include <array>
#include <optional>
#include <vector>

#include "explain/cues.h"
#include "ops/mismatch.h"

namespace tensorspec::explain {

// What clashes, if a message has a certain cause.
struct Finding {
  Cause cause;
  // The whole shapes that it states.
  std::vector<StatedShape> operands;
  // What was given, then what was wanted; or, where neither is, in the operands' order.
  std::optional<std::array<int64_t, 2>> amounts;
  std::optional<std::array<DType, 2>> dtypes;
  // The amounts are ranks.
  bool is_of_ranks = false;
  // The operands that the amounts belong to, and the axes that hold them.
  std::optional<std::array<size_t, 2>> pair;
  std::vector<ops::Place> marks;

  [[nodiscard]] bool has_clash() const { return amounts || dtypes; }
  // One of the pair, which must be there.
  [[nodiscard]] const Dims& dims_of(size_t side) const;
};

Finding find_clash(const Facts& facts, Cause cause);

// A shape for the rules, to which the names in a message mean nothing.
Shape without_names(Dims dims);

}  // namespace tensorspec::explain
