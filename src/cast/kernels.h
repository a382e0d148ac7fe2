#pragma once

// The steps that casts are chained from. Each takes its format at run time, so there is no
// instantiation per pair of types. A kernel may round `count` up to a multiple of kKernelWidth,
// and the buffers must have room for that.

#include <array>
#include <cstddef>
#include <cstdint>

#include "dtype/dtype.h"

namespace tensorspec {

inline constexpr size_t kKernelWidth = 32;

// What the kernels know of the cast that they are part of.
struct KernelContext {
  // Both are real and unquantized.
  DType from;
  DType to;
  bool saturate;
  // For a one-byte source: the result for each of its 256 codes, from the scalar converter.
  std::array<std::byte, 256 * sizeof(uint64_t)> table;
};

using Kernel = void(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count);

// widen.cpp: to float32, which is exact.
Kernel widen_float16, widen_bfloat16;
// For formats with at most three mantissa bits and a sign.
Kernel widen_float8;
// For types of up to four bits; the second takes them two to a byte.
Kernel widen_nibbles, widen_packed_nibbles;

// narrow.cpp: the steps that round, from float32 unless they say otherwise.
Kernel narrow_to_float16, narrow_to_bfloat16;
// For signed formats of up to eight bits.
Kernel narrow_to_byte_float;
// float64 to float32; the second in such a way that narrowing the result rounds as if only once.
Kernel demote_float64, demote_for_narrowing;

// floats.cpp: the other steps from float32 and float64.
Kernel promote_float32;
// To the target's finite range if the cast saturates. Either way, NaN loses its payload.
Kernel clamp_float64;
// To int32, for a target that int32 holds.
Kernel truncate_float32;
// These give int64: the first for targets of up to 32 bits, the last the codes of float8_e8m0fnu.
Kernel truncate_float64, truncate_float64_to_64_bits, round_float64_to_scale;

// integers.cpp. Widening extends the source's sign, and narrowing keeps the low bits.
Kernel int16_to_int32, int32_to_int64;
Kernel int64_to_int32, int32_to_int16, int32_to_int8, int8_to_sub_byte;
// These take 64-bit integers, unsigned if the source is.
Kernel clamp_integers, integers_to_float64;
// The same, in such a way that a narrower float then rounds as if only once.
Kernel integers_to_short_float64;
// To float32, for a target whose range ends below 2^24. Past that, only the sign is kept exactly.
Kernel integers_for_narrowing;

// elements.cpp: the steps that care only how wide an element is.
Kernel look_up_bytes;
// To bool. The second takes complex numbers.
Kernel test_nonzero, test_either_part;
Kernel drop_imaginary, add_imaginary;

// packing.cpp: the first element takes the lowest bits.
Kernel unpack_source, pack_target;

}  // namespace tensorspec
