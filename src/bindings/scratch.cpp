#include "bindings/scratch.h"

#include <emscripten/bind.h>

namespace tensorspec::bindings {

Scratch scratch;

namespace {

// Keeps what is there, and gives the new address.
uintptr_t reserve_numbers(size_t count) {
  scratch.numbers.resize(count);
  return reinterpret_cast<uintptr_t>(scratch.numbers.data());
}

// Index 0 starts a new list.
void set_text(size_t index, const std::string& text) {
  if (index == 0) scratch.texts.clear();
  scratch.texts.push_back(text);
}

}  // namespace

EMSCRIPTEN_BINDINGS(scratch) {
  emscripten::function("reserveNumbers", &reserve_numbers);
  emscripten::function("setText", &set_text);
}

}  // namespace tensorspec::bindings
