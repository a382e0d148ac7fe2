#pragma once

#include <cstddef>
#include <cstdint>

namespace tensorspec {

// TensorFlow's limit.
inline constexpr size_t kMaxRank = 254;
// JavaScript's largest safe integer.
inline constexpr int64_t kMaxSize = (int64_t{1} << 53) - 1;
inline constexpr int kMaxNesting = 100;
inline constexpr size_t kMaxTextLength = size_t{1} << 20;
// The most sizes, or nodes of a type, that one call may take or give. It bounds WASM memory.
inline constexpr size_t kMaxItems = size_t{1} << 20;

}  // namespace tensorspec
