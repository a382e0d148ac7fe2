#pragma once

// The one converter that states the cast rules. The kernels are tested against it, and take their
// tables from it.

#include <cstddef>
#include <cstdint>

#include "dtype/dtype.h"

namespace tensorspec {

// Any value of any real dtype, exactly: ±significand × 2^exponent.
struct Number {
  enum class Form : uint8_t { kInteger, kFloat, kInfinity, kNaN };

  Form form = Form::kInteger;
  bool negative = false;
  uint64_t significand = 0;
  int exponent = 0;
};

struct Encoded {
  uint64_t code;
  // The type has no place for the value, even after rounding.
  bool overflowed = false;
};

// These two take real, unquantized types. A sub-byte type is read from its low bits.
Number decode(uint64_t code, DType type);
Encoded encode(const Number& number, DType type, bool saturate);

// Converts `count` elements between castable types, one element to a slot. Gives the index of the
// first that overflowed, or `count`.
size_t convert_each(const std::byte* in, DType from, std::byte* out, DType to, size_t count,
                    bool saturate);

}  // namespace tensorspec
