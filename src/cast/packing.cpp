#include "cast/kernels.h"
#include "cast/simd.h"

// Eight elements of b bits fill exactly b bytes, so both directions work in groups of eight. Each
// round moves half of what is left apart or together, for all groups within a word at once.

namespace tensorspec {
namespace {

struct Masks {
  explicit Masks(int bits)
      : quad((uint64_t{1} << (4 * bits)) - 1),
        pairs(((uint64_t{1} << (2 * bits)) - 1) * 0x0000000100000001),
        singles(((uint64_t{1} << bits) - 1) * 0x0001000100010001) {}

  uint64_t quad;
  uint64_t pairs;
  uint64_t singles;
};

}  // namespace

void unpack_source(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  const int bits = bits_of(context.from);
  const Masks masks(bits);
  for (size_t done = 0; done < count; done += 8, in += bits, out += 8) {
    auto word = simd::load<uint64_t>(in);
    word = (word & masks.quad) | (((word >> (4 * bits)) & masks.quad) << 32);
    word = (word & masks.pairs) | (((word >> (2 * bits)) & masks.pairs) << 16);
    word = (word & masks.singles) | (((word >> bits) & masks.singles) << 8);
    simd::store(out, 0, word);
  }
}

void pack_target(const KernelContext& context, const std::byte* in, std::byte* out, size_t count) {
  const int bits = bits_of(context.to);
  const Masks masks(bits);
  for (size_t done = 0; done < count; done += 8, in += 8, out += bits) {
    auto word = simd::load<uint64_t>(in);
    // What follows the last element must not reach the last byte's padding.
    if (count - done < 8) word &= (uint64_t{1} << (8 * (count - done))) - 1;
    word = (word & masks.singles) | (((word >> 8) & masks.singles) << bits);
    word = (word & masks.pairs) | (((word >> 16) & masks.pairs) << (2 * bits));
    word = (word & masks.quad) | (((word >> 32) & masks.quad) << (4 * bits));
    simd::store(out, 0, word);
  }
}

}  // namespace tensorspec
