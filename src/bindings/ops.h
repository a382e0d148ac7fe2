#pragma once

// How the calls of `tensorspec/ops` are told apart. The build gives these lists to the wrapper.

#include <array>
#include <cstdint>
#include <string_view>

namespace tensorspec::bindings {

enum class Op : uint8_t {
  kMatmul,
  kEinsum,
  kReshape,
  kConcat,
  kStack,
  kReduce,
  kPermute,
  kSqueeze,
  kExpandDims,
  kIndex,
  kConv,
  kPool,
  kStrides
};

inline constexpr auto kOpNames = std::to_array<std::string_view>(
    {"matmul", "einsum", "reshape", "concat", "stack", "reduce", "permute", "squeeze", "expandDims",
     "index", "conv", "pool", "strides"});

enum class Item : uint8_t { kPosition, kSlice, kNewAxis, kOtherAxes, kPicks };

inline constexpr auto kItemNames =
    std::to_array<std::string_view>({"position", "slice", "newAxis", "otherAxes", "picks"});

}  // namespace tensorspec::bindings
