#pragma once

#include <cstdint>
#include <vector>

#include "broadcast/fix.h"

namespace tensorspec {

// How well a size goes with the one that it is aligned with, from best to worst.
enum class Fit : uint8_t {
  kExact,
  // Only if an unknown size turns out to match.
  kPossible,
  // The other size is 1, so the result grows.
  kStretching,
  kNone,
};

// A shape with axes of size 1 added: the `sources` of the fix that adds them.
using Placement = std::vector<int>;

// The ways to spread `own` along `other`, in which no size fits worse than `loosest`. A mask's
// comes first, if it fits: [b, s] along [b, h, s, s] is [b, 1, 1, s]. Then come at most `limit`,
// from left to right, which may repeat it.
std::vector<Placement> placements(DimSpan own, DimSpan other, Fit loosest, size_t limit);

// Whether an unknown size has to match a known one for these two to broadcast.
bool rests_on_unknown(DimSpan a, DimSpan b);

}  // namespace tensorspec
