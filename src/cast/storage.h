#pragma once

#include <cstddef>
#include <numeric>

#include "dtype/dtype.h"

namespace tensorspec {

// How values lie in memory: so many elements in so many bytes. float32 is 1 in 4, packed int4 is
// 2 in 1, and packed float6 is 4 in 3.
struct Storage {
  // NOLINTNEXTLINE(google-explicit-constructor): a bare dtype means one element to a slot.
  constexpr Storage(DType type) : type(type), bytes(size_of(type)) {}

  // With no gaps between elements. The first takes the lowest bits.
  static constexpr Storage packed(DType type) {
    Storage storage(type);
    storage.elements = 8 / std::gcd(bits_of(type), 8);
    storage.bytes = storage.elements * bits_of(type) / 8;
    return storage;
  }

  [[nodiscard]] constexpr bool is_packed() const { return elements > 1; }
  [[nodiscard]] constexpr size_t bytes_for(size_t count) const {
    return (count * bytes + elements - 1) / elements;
  }

  bool operator==(const Storage&) const = default;

  DType type;
  uint8_t elements = 1;
  uint8_t bytes;
};

}  // namespace tensorspec
