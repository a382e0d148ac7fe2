#pragma once

// GGML's block formats, in which a run of elements shares a scale that is stored with them.

#include <cstddef>
#include <cstdint>
#include <span>

namespace tensorspec::quant {

class BlockWriter;

// The most elements in any format's block.
inline constexpr size_t kLargestBlock = 256;

// So many blocks of so many bytes, to float32.
using Decoder = void(const std::byte* in, std::byte* out, size_t blocks, size_t block_bytes);
// One block of finite values.
using Encoder = void(std::span<const float> values, BlockWriter& block);

struct BlockFormat {
  const char* name;
  // Its number in GGML's ggml_type, and in a GGUF file.
  uint8_t ggml_type;
  uint16_t elements;
  uint16_t bytes;
  Decoder* decoder;
  // Null if we can't encode it.
  Encoder* encoder;

  void decode(const std::byte* in, std::byte* out, size_t blocks) const {
    decoder(in, out, blocks, bytes);
  }
  void encode(const float* values, std::byte* out, size_t blocks) const;
  // Of whole blocks of finite values, the index of one that no scale can reach, or else their
  // number.
  [[nodiscard]] size_t first_too_large(std::span<const float> values) const;
};

std::span<const BlockFormat> block_formats();

}  // namespace tensorspec::quant
