// Checks the WASM SIMD kernels against the scalar converter, for every one of the 2^32 float32s,
// into each narrower float, with and without saturation. The arguments are a share and how many
// shares there are, so that it can run on several cores.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "cast/converter.h"
#include "cast/scalar.h"

namespace tensorspec {
namespace {

constexpr size_t kBlock = 4096;

bool check_block(const std::vector<Converter>& converters, uint64_t first) {
  static std::array<uint32_t, kBlock + kBufferSlack> inputs;
  static std::array<Number, kBlock> numbers;
  static std::array<std::byte, 2 * kBlock + kBufferSlack> outputs;
  for (size_t i = 0; i < kBlock; ++i) {
    inputs[i] = static_cast<uint32_t>(first + i);
    numbers[i] = decode(inputs[i], DType::kFloat32);
  }
  for (const Converter& converter : converters) {
    const Cast& cast = converter.cast();
    converter.convert(reinterpret_cast<const std::byte*>(inputs.data()), outputs.data(), kBlock);
    const DType to = cast.to.type;
    const size_t size = size_of(to);
    for (size_t i = 0; i < kBlock; ++i) {
      uint16_t code = 0;
      std::memcpy(&code, &outputs[i * size], sizeof code);
      if ((size == 1 ? code & 0xFF : code) == encode(numbers[i], to, cast.saturate).code) continue;
      std::printf("0x%08x into %s (saturate: %d) differs\n", inputs[i], info(to).name,
                  static_cast<int>(cast.saturate));
      return false;
    }
  }
  return true;
}

bool check_share(uint64_t share, uint64_t shares) {
  std::vector<Converter> converters;
  for (const DTypeInfo& row : kDTypes) {
    if (!is_floating(row.id) || row.bits >= 32 || row.format.is_scale()) continue;
    for (const bool saturate : {false, true})
      converters.emplace_back(Cast{DType::kFloat32, row.id, saturate});
  }
  uint64_t count = 0;
  for (uint64_t first = share * kBlock; first < uint64_t{1} << 32; first += shares * kBlock) {
    if (!check_block(converters, first)) return false;
    count += kBlock;
  }
  std::printf("%llu inputs agree, in each of %zu casts\n", static_cast<unsigned long long>(count),
              converters.size());
  return true;
}

}  // namespace
}  // namespace tensorspec

int main(int count, char** arguments) {
  const auto number = [&](int index) { return std::strtoull(arguments[index], nullptr, 10); };
  return count == 3 && tensorspec::check_share(number(1), number(2)) ? 0 : 1;
}
