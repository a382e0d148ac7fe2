#pragma once

// Moving, dropping and adding axes. The axes that are given count from 0, and are in range.

#include <span>
#include <vector>

#include "ops/mismatch.h"

namespace tensorspec::ops {

// For each axis of a result, the axis of the operand that it is, or `Fix::kNewAxis`.
using Sources = std::vector<int>;

Dims permute(DimSpan dims, std::span<const int> sources);

// Each of the axes must have size 1.
Ruled<Sources> squeeze(DimSpan dims, std::span<const int> axes);

// The axes are the result's, and are distinct.
Sources expand_dims(size_t rank, std::span<const int> axes);

}  // namespace tensorspec::ops
