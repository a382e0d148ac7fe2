#include "quant/blocks/formats.h"

#include <algorithm>
#include <cmath>

#include "quant/blocks/codecs.h"
#include "quant/blocks/encoders.h"
#include "quant/blocks/grid_codecs.h"

namespace tensorspec::quant {
namespace {

using simd::F32;

F32 values_of(F32 codes, const Scaled& group) { return codes * group.scale; }
F32 values_of(F32 codes, const Shifted& group) { return codes * group.scale + group.offset; }

// `__restrict` lets the compiler read a block's scale once.
template <auto kCodec, size_t kElements>
[[gnu::flatten]] void decode(const std::byte* __restrict in, std::byte* __restrict out,
                             size_t blocks, size_t block_bytes) {
  const simd::ByteWidener<I8> widener;
  for (; blocks > 0; --blocks, in += block_bytes, out += kElements * sizeof(float)) {
#pragma clang loop unroll(full)
    for (size_t k = 0; k < kElements / kGroup; ++k) {
      const auto group = kCodec(Block(in), k);
      widener.for_each_quarter(group.codes, [&](size_t i, F32 codes) {
        simd::store(out, 4 * k + i, values_of(codes, group));
      });
    }
  }
}

template <auto kCodec, size_t kElements>
constexpr BlockFormat format(const char* name, uint8_t ggml_type, uint16_t bytes,
                             Encoder* encoder = nullptr) {
  static_assert(kLargestBlock % kElements == 0);
  return {name, ggml_type, kElements, bytes, decode<kCodec, kElements>, encoder};
}

// clang-format off
constexpr std::array kFormats = {
    // The codec and a block's elements; the name, GGML's number, a block's bytes, and any encoder.
    format<q4_0,     32>("q4_0",     2,  18, encode_q4_0),
    format<q4_1,     32>("q4_1",     3,  20, encode_q4_1),
    format<q5_0,     32>("q5_0",     6,  22, encode_q5_0),
    format<q5_1,     32>("q5_1",     7,  24, encode_q5_1),
    format<q8_0,     32>("q8_0",     8,  34, encode_q8_0),
    format<q2_k,    256>("q2_k",    10,  84),
    format<q3_k,    256>("q3_k",    11, 110),
    format<q4_k,    256>("q4_k",    12, 144, encode_q4_k),
    format<q5_k,    256>("q5_k",    13, 176, encode_q5_k),
    format<q6_k,    256>("q6_k",    14, 210, encode_q6_k),
    format<q8_k,    256>("q8_k",    15, 292),
    format<iq2_xxs, 256>("iq2_xxs", 16,  66),
    format<iq2_xs,  256>("iq2_xs",  17,  74),
    format<iq3_xxs, 256>("iq3_xxs", 18,  98),
    format<iq1_s,   256>("iq1_s",   19,  50),
    format<iq4_nl,   32>("iq4_nl",  20,  18),
    format<iq3_s,   256>("iq3_s",   21, 110),
    format<iq2_s,   256>("iq2_s",   22,  82),
    format<iq4_xs,  256>("iq4_xs",  23, 136),
    format<iq1_m,   256>("iq1_m",   29,  56),
    format<tq1_0,   256>("tq1_0",   34,  54, encode_tq1_0),
    format<tq2_0,   256>("tq2_0",   35,  66, encode_tq2_0),
    format<mxfp4,    32>("mxfp4",   39,  17, encode_mxfp4),
    format<nvfp4,    64>("nvfp4",   40,  36, encode_nvfp4),
    format<q1_0,    128>("q1_0",    41,  18),
    format<q2_0,     64>("q2_0",    42,  18),
};
// clang-format on

}  // namespace

void BlockFormat::encode(const float* values, std::byte* out, size_t blocks) const {
  std::fill_n(out, blocks * bytes, std::byte{0});
  for (size_t i = 0; i < blocks; ++i) {
    BlockWriter block(out + i * bytes);
    encoder({values + i * elements, elements}, block);
  }
}

// Each format overflows in its own way, so a block that might is simply tried.
size_t BlockFormat::first_too_large(std::span<const float> values) const {
  // nvfp4 has the shortest reach.
  constexpr float kHeldByAll = 2688;
  // Rounding alone costs a block's largest value up to a quarter, in mxfp4.
  constexpr float kMostLost = 0.3F;
  for (size_t start = 0; start < values.size(); start += elements) {
    const auto block = values.subspan(start, elements);
    if (largest_magnitude(block) <= kHeldByAll) continue;
    const auto magnitude = [](float value) { return std::abs(value); };
    std::array<std::byte, kLargestBlock * sizeof(float)> encoded;
    std::array<float, kLargestBlock> decoded{};
    encode(block.data(), encoded.data(), 1);
    decode(encoded.data(), reinterpret_cast<std::byte*>(decoded.data()), 1);
    const size_t peak = std::ranges::max_element(block, {}, magnitude) - block.begin();
    const bool is_kept =
        magnitude(decoded[peak] - block[peak]) <= kMostLost * magnitude(block[peak]);
    if (!is_kept || !std::ranges::all_of(decoded, [](float value) { return std::isfinite(value); }))
      return start + peak;
  }
  return values.size();
}

std::span<const BlockFormat> block_formats() { return kFormats; }

}  // namespace tensorspec::quant
