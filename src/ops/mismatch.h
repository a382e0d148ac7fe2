#pragma once

// The rules in this folder belong to no library. Shapes go in; a shape comes out, or a Mismatch for
// the caller to put into its own words.

#include <array>
#include <expected>
#include <optional>

#include "shape/shape.h"

namespace tensorspec::ops {

// One axis of one operand.
struct Place {
  size_t operand = 0;
  size_t axis = 0;
};

struct Mismatch {
  // What `amounts` holds.
  enum class Kind : uint8_t {
    // Two sizes that must be equal.
    kSizes,
    // Two sizes that must be equal, unless one is 1.
    kBroadcast,
    // Two ranks that must be equal.
    kRanks,
    // A rank, and the least that would do.
    kTooFewAxes,
    // Two numbers of elements that must be equal.
    kCounts,
    // A number, and one that must go into it.
    kNotMultiple,
    // A padded size, and the window that must fit in it.
    kWindow,
    // A size, and nothing: an index lies outside it.
    kOutOfRange,
  };

  Kind kind;
  std::array<Dim, 2> amounts;
  // Where the amounts come from. For ranks and counts, only the operands mean anything.
  std::array<Place, 2> places = {{{0}, {1}}};
};

template <class T>
using Ruled = std::expected<T, Mismatch>;
using Refusal = std::unexpected<Mismatch>;

inline Refusal refuse(Mismatch::Kind kind, Dim first, Dim second, Place first_place = {0},
                      Place second_place = {1}) {
  return Refusal({kind, {first, second}, {first_place, second_place}});
}

// A rank as an amount.
inline Dim amount(size_t count) { return Dim(static_cast<int64_t>(count)); }

}  // namespace tensorspec::ops
