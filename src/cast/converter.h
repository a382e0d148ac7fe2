#pragma once

#include <array>
#include <cstddef>

#include "cast/kernels.h"
#include "cast/storage.h"

namespace tensorspec {

struct Cast {
  Storage from;
  Storage to;
  bool saturate = false;

  bool operator==(const Cast&) const = default;
};

// Buffers given to a Converter need this many spare bytes past their last element.
inline constexpr size_t kBufferSlack = kKernelWidth * 16;

// One cast between castable types, as a short chain of kernels that rounds once.
class Converter {
 public:
  explicit Converter(Cast cast);

  [[nodiscard]] const Cast& cast() const { return cast_; }
  void convert(const std::byte* in, std::byte* out, size_t count) const;

 private:
  void add(Kernel* kernel) { chain_[length_++] = kernel; }
  void chain_from_byte();
  void chain_from_integer();
  void chain_from_float(DType stage);
  void chain_float_to_integer(DType stage);
  // From integers of `size` bytes, to the target's width.
  void chain_low_bits(size_t size);

  Cast cast_;
  KernelContext context_;
  // A cast between complex types is a cast of twice as many parts.
  size_t parts_ = 1;
  std::array<Kernel*, 8> chain_{};
  size_t length_ = 0;
};

}  // namespace tensorspec
