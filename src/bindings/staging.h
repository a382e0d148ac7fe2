#pragma once

// Data of any size streams through two fixed buffers, a chunk at a time.

#include <cstddef>

namespace tensorspec::bindings {

inline constexpr size_t kStagingBytes = size_t{128} * 1024;

// The flags of a cast.
inline constexpr int kSaturate = 1;
inline constexpr int kFromPacked = 2;
inline constexpr int kToPacked = 4;

}  // namespace tensorspec::bindings
