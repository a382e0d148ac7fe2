#pragma once

#include <array>

#include "shape/shape.h"

namespace tensorspec {

// TensorFlow's BCast: reshape each operand, then repeat it, to reach `fused_shape`.
struct BroadcastPlan {
  struct Operand {
    Dims reshape;
    Dims repeats;
    // In elements, over `fused_shape`; 0 where the operand repeats.
    Dims strides;
  };

  std::array<Operand, 2> operands;
  Dims fused_shape;
  Dims output_shape;
  // Whether the shapes differ, which need not mean that anything repeats.
  bool required = false;
};

// With `fuse`, neighbouring axes that behave alike become one, and axes of 1 are dropped.
Result<BroadcastPlan> plan_broadcast(const Shape& x, const Shape& y, bool fuse);

// One fused axis of a tensor's broadcast to a larger shape.
struct Run {
  int64_t size;
  bool repeats;
};

// How `from` stretches to exactly `to`, outermost axis first. Empty if `to` has no elements.
Result<std::vector<Run>> plan_stretch(const Shape& from, const Shape& to);

}  // namespace tensorspec
