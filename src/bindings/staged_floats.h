#pragma once

// Between the staging buffers, which hold any storage, and arithmetic, which has a type of its own.

#include <cstddef>
#include <span>
#include <utility>

#include "bindings/staging.h"

namespace tensorspec::bindings {

inline constexpr size_t kFloat32 = std::to_underlying(DType::kFloat32);

// The staged elements as `type`, which they may be already.
inline std::byte* staged_as(DType type, size_t from, size_t count, StagingBuffer& staged = input) {
  alignas(64) static std::array<StagingBuffer, 2> spares;
  const size_t to = std::to_underlying(type);
  if (from == to) return staged.data();
  std::byte* const converted = spares[&staged == &input ? 0 : 1].data();
  worker_for(from, to).convert(staged.data(), converted, count);
  return converted;
}

inline std::span<const float> staged_floats(size_t from, size_t count) {
  return {reinterpret_cast<const float*>(staged_as(DType::kFloat32, from, count)), count};
}

// Where to put results of `type`, which `deliver` then makes the output of.
inline std::byte* room_for(size_t type, size_t to) {
  alignas(64) static StagingBuffer results;
  return type == to ? output.data() : results.data();
}

inline void deliver(size_t type, size_t to, size_t count, bool saturate) {
  if (type != to) worker_for(type, to, saturate).convert(room_for(type, to), output.data(), count);
}

}  // namespace tensorspec::bindings
