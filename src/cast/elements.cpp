#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using simd::load;
using simd::store;

// Calls `visit` with an unsigned integer of `size` bytes.
template <class Visit>
void with_width(size_t size, Visit visit) {
  if (size == 1) return visit(uint8_t{});
  if (size == 2) return visit(uint16_t{});
  return size == 4 ? visit(uint32_t{}) : visit(uint64_t{});
}

// Stores `element(i)` at each index, four to a turn of the loop.
template <class Element>
void generate(std::byte* out, size_t count, Element element) {
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < count; i += 4) {
    for (size_t lane = 0; lane < 4; ++lane) store(out, i + lane, element(i + lane));
  }
}

// The bits that make a value other than zero: all but a float's sign.
uint64_t nonzero_bits(DType type) {
  return is_floating(type) ? info(type).format.magnitude_mask() : UINT64_MAX;
}

}  // namespace

void look_up_bytes(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  with_width(size_of(context.to), [&]<class T>(T) {
    generate(out, count,
             [&](size_t i) { return load<T>(context.table.data(), load<uint8_t>(in, i)); });
  });
}

void test_nonzero(const KernelContext& context, const std::byte* in, std::byte* out, size_t count) {
  with_width(size_of(context.from), [&]<class T>(T) {
    const auto mask = static_cast<T>(nonzero_bits(context.from));
    generate(out, count, [&](size_t i) { return (load<T>(in, i) & mask) != 0; });
  });
}

void test_either_part(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  with_width(size_of(context.from), [&]<class T>(T) {
    const auto mask = static_cast<T>(nonzero_bits(context.from));
    // Vectors would take 4 kB, and gain nothing.
#pragma clang loop vectorize(disable) unroll_count(4)
    for (size_t i = 0; i < count; ++i)
      store(out, i, ((load<T>(in, 2 * i) | load<T>(in, 2 * i + 1)) & mask) != 0);
  });
}

void drop_imaginary(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count) {
  if (context.from == DType::kFloat32) return int64_to_int32(context, in, out, count);
  generate(out, count, [&](size_t i) { return load<uint64_t>(in, 2 * i); });
}

void add_imaginary(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  if (context.to == DType::kFloat32) {
    return generate(out, count, [&](size_t i) { return uint64_t{load<uint32_t>(in, i)}; });
  }
  generate(out, count, [&](size_t i) { return simd::U64{load<uint64_t>(in, i), 0}; });
}

}  // namespace tensorspec
