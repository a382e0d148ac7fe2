#pragma once

#include <span>
#include <variant>

#include "ops/mismatch.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::ops {

// The step is not 0.
struct Slice {
  std::optional<Size> start;
  std::optional<Size> stop;
  Size step = 1;
};

// The positions that an index takes along one axis.
struct Positions {
  Size first;
  Size count;
  Size step;
};

// Python's slice.indices, over sizes that may be formulas.
Positions positions_of(SizeTable& sizes, const Slice& slice, const Size& length);
// How many positions that is.
Dim sliced(SizeTable& sizes, const Slice& slice, Dim length);
// Counted from the start.
Ruled<Size> position_of(SizeTable& sizes, const Size& index, const Size& length);

struct NewAxis {};
// Stands for all the axes that the other items leave.
struct OtherAxes {};
// An array of positions.
struct Picks {
  Shape shape;
};
// An array of bools, which covers as many axes as it has.
struct Mask {
  Shape shape;
};
using IndexItem = std::variant<Size, Slice, NewAxis, OtherAxes, Picks, Mask>;

// Empty for a mask of unknown rank.
std::optional<size_t> axes_taken(const IndexItem& item);

// Arrays in an index broadcast together. Their axes stay in place if the arrays are next to each
// other, and otherwise come first. Libraries differ on whether a plain integer counts as an array.
enum class Integers : uint8_t { kAreArrays, kAreTakenFirst };

// There is at most one OtherAxes. In a Mismatch, operand 0 is `shape`, and 1, 2, … are the items.
Ruled<Shape> index(SizeTable& sizes, const Shape& shape, std::span<const IndexItem> items,
                   Integers integers);

}  // namespace tensorspec::ops
