#pragma once

// Data of any size streams through two fixed buffers, a chunk at a time.

#include <cstddef>

namespace tensorspec::bindings {

inline constexpr size_t kStagingBytes = size_t{128} * 1024;

// A storage crosses as its dtype's row in the table, plus this if it is packed.
inline constexpr int kPackedOffset = 64;

}  // namespace tensorspec::bindings
