#pragma once

#include <array>
#include <cstddef>

#include "cast/kernels.h"

namespace tensorspec {

struct Cast {
  DType from;
  DType to;
  bool saturate = false;
  bool from_packed = false;
  bool to_packed = false;

  bool operator==(const Cast&) const = default;
};

// Buffers given to a Converter need this many spare bytes past their last element.
inline constexpr size_t kBufferSlack = kKernelWidth * 16;

// One cast between castable types, as a short chain of kernels. Every kernel but one is exact, so
// the chain rounds once. Pairs that have no chain use the scalar converter.
class Converter {
 public:
  explicit Converter(Cast cast);

  [[nodiscard]] const Cast& cast() const { return cast_; }
  void convert(const std::byte* in, std::byte* out, size_t count) const;

 private:
  void add(Kernel* kernel) { chain_[length_++] = kernel; }
  bool chain_from_byte();
  bool chain_from_integer();
  bool chain_from_float(DType stage);

  Cast cast_;
  KernelContext context_;
  // A cast between complex types is a cast of twice as many parts.
  size_t parts_ = 1;
  std::array<Kernel*, 6> chain_{};
  size_t length_ = 0;
};

// Finds values that a cast has no place for.
class OverflowFinder {
 public:
  explicit OverflowFinder(Cast cast);

  // The index of the first, or `count`.
  [[nodiscard]] size_t find(const std::byte* in, size_t count) const;

 private:
  Cast cast_;
  Converter to_float64_;
  double lowest_;
  double highest_;
};

}  // namespace tensorspec
