// A shape rule makes a few short vectors and drops them again. With malloc, that is most of its
// time, so small blocks come from a list of their own.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

union alignas(std::max_align_t) Block {
  Block* next_free;
  std::array<std::byte, 256> bytes;
};

std::array<Block, 128> blocks;
size_t blocks_touched = 0;
Block* first_free = nullptr;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc++ uses reserved names.
void* operator new(size_t size) {
  if (size <= sizeof(Block)) {
    if (first_free != nullptr) return std::exchange(first_free, first_free->next_free);
    if (blocks_touched < blocks.size()) return &blocks[blocks_touched++];
  }
  void* memory = std::malloc(size);
  if (memory == nullptr) __builtin_trap();
  return memory;
}

void operator delete(void* memory) noexcept {
  const auto offset = reinterpret_cast<uintptr_t>(memory) - reinterpret_cast<uintptr_t>(&blocks);
  if (offset >= sizeof(blocks)) return std::free(memory);
  auto* block = static_cast<Block*>(memory);
  block->next_free = std::exchange(first_free, block);
}

void operator delete(void* memory, size_t /*size*/) noexcept { operator delete(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
