#pragma once

#include <span>
#include <string>
#include <vector>

#include "broadcast/broadcast.h"
#include "broadcast/fix.h"
#include "broadcast/placement.h"

namespace tensorspec {

// At most 16, each checked against every operand. First come those whose sizes match, then those
// that need an unknown size to match, and last those that stretch both sides, which are kPairUp.
std::vector<Fix> find_fixes(std::span<const Shape> shapes, Conflict conflict);

// For a fix that only adds axes: "[:, None]".
std::string index_of(const Fix& fix);

// "Reshape [32] to [32, 1]: x[:, None]".
std::string describe_fix(const Fix& fix, DimSpan original);

// "axis -1 is 10 against 32".
std::string describe_conflict(std::span<const Shape> shapes, Conflict conflict);

// The error for shapes that do not broadcast, with the likeliest fix as its help.
Failure mismatch(std::span<const Shape> shapes, Conflict conflict);

// TensorFlow's BroadcastArgs, for any number of shapes.
Result<Shape> broadcast_shapes(std::span<const Shape> shapes);

}  // namespace tensorspec
