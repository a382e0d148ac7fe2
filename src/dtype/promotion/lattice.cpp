#include "dtype/promotion/lattice.h"

#include <array>

namespace tensorspec::lattice {
namespace {

using enum DType;
using enum Node;

constexpr size_t kNodeCount = std::to_underlying(kWeakComplex) + 1;

// For each node, the set of nodes that it promotes to, itself included.
constexpr auto kUpperBounds = [] {
  std::array<uint64_t, kNodeCount> above{};
  const auto chain = [&](auto... nodes) {
    const std::array path = {std::to_underlying(nodes)...};
    for (size_t i = 1; i < path.size(); ++i) above[path[i - 1]] |= uint64_t{1} << path[i];
  };
  chain(kBool, kWeakInteger, kInt8, kInt16, kInt32, kInt64, kWeakFloat);
  chain(kWeakInteger, kUInt8, kUInt16, kUInt32, kUInt64, kWeakFloat);
  chain(kUInt8, kInt16);
  chain(kUInt16, kInt32);
  chain(kUInt32, kInt64);
  chain(kWeakInteger, kWeakFloat32, kWeakFloat, kFloat16, kFloat32, kFloat64, kComplex128);
  chain(kWeakFloat, kBFloat16, kFloat32, kComplex64, kComplex128);
  chain(kWeakFloat, kWeakComplex, kComplex64);
  // The narrow types are dead ends: nothing widens them implicitly.
  for (const DTypeInfo& row : kDTypes) {
    if (is_narrow(row.id)) chain(is_integer(row.id) ? kWeakInteger : kWeakFloat, row.id);
  }
  for (size_t via = 0; via < kNodeCount; ++via) {
    above[via] |= uint64_t{1} << via;
    for (uint64_t& set : above) {
      if (((set >> via) & 1) != 0) set |= above[via];
    }
  }
  return above;
}();

}  // namespace

Node node_of(Operand operand) {
  static constexpr std::array kLiterals = {node_of(kBool), kWeakInteger, kWeakFloat, kWeakComplex};
  return operand.dtype ? node_of(*operand.dtype) : kLiterals[std::to_underlying(operand.category)];
}

DType dtype_of(Node node) {
  static constexpr std::array kWeak = {kInt64, kFloat32, kFloat64, kComplex128};
  const auto index = std::to_underlying(node);
  return is_weak(node) ? kWeak[index - kDTypes.size()] : static_cast<DType>(index);
}

std::optional<Node> join(Node a, Node b) {
  const uint64_t common = kUpperBounds[std::to_underlying(a)] & kUpperBounds[std::to_underlying(b)];
  for (size_t node = 0; node < kNodeCount; ++node) {
    if (kUpperBounds[node] == common) return static_cast<Node>(node);
  }
  return std::nullopt;
}

}  // namespace tensorspec::lattice
