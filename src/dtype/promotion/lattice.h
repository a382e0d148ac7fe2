#pragma once

// JAX's promotion lattice. TensorFlow's NumPy mode is the same lattice, and PyTorch and the array
// API standard each accept a part of it.

#include <optional>

#include "dtype/promotion/promotion.h"

namespace tensorspec::lattice {

// A dtype, or one of the weak types that follow the dtypes.
enum class Node : uint8_t {
  kWeakInteger = kDTypes.size(),
  // TensorFlow's float literal, which stays float32 until it meets an integer tensor.
  kWeakFloat32,
  kWeakFloat,
  kWeakComplex,
};

constexpr Node node_of(DType type) { return static_cast<Node>(type); }
Node node_of(Operand operand);

constexpr bool is_weak(Node node) { return node >= Node::kWeakInteger; }

// A weak type takes its widest form.
DType dtype_of(Node node);

// The least node that both promote to.
std::optional<Node> join(Node a, Node b);

}  // namespace tensorspec::lattice
