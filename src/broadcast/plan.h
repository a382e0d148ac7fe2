#pragma once

#include <span>
#include <vector>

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

  std::vector<Operand> operands;
  Dims fused_shape;
  Dims output_shape;
  // Whether the shapes differ, which need not mean that anything repeats.
  bool required = false;
};

// With `fuse`, neighbouring axes that behave alike become one, and axes of 1 are dropped.
Result<BroadcastPlan> plan_broadcast(std::span<const Shape> shapes, bool fuse);

// One fused axis of a tensor's broadcast to a larger shape.
struct Run {
  int64_t size;
  bool repeats;
};

// How `from` stretches to exactly `to`, outermost axis first. Empty if `to` has no elements.
Result<std::vector<Run>> plan_stretch(const Shape& from, const Shape& to);

}  // namespace tensorspec
