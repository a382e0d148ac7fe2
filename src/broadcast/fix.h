#pragma once

#include <cstdint>
#include <vector>

#include "shape/shape.h"

namespace tensorspec {

// A change to one operand that makes all of them broadcast.
struct Fix {
  enum class Kind : uint8_t { kAddAxes, kPairUp, kTranspose, kReshape };

  Kind kind;
  size_t operand;
  Dims shape;
  // For each new axis, the old axis that it is, or kNewAxis. Empty for a reshape.
  std::vector<int> sources;

  static constexpr int kNewAxis = -1;
};

}  // namespace tensorspec
