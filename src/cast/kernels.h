#pragma once

// The steps that fast casts are chained from. Each takes its format at run time, so there is no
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

// loops.cpp: the simple steps. Integers travel between them as int64.
Kernel look_up_bytes;
Kernel promote_float32;
Kernel load_integers, fit_integers, store_integers;
Kernel int32_to_int64, int64_to_int32;
Kernel integers_to_float32, integers_to_float64;
// For targets of up to 32 bits.
Kernel truncate_float64;

// packing.cpp: the first element takes the lowest bits.
Kernel unpack_source, pack_target;

}  // namespace tensorspec
