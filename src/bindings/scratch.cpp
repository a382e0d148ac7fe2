#include "bindings/scratch.h"

#include <emscripten/bind.h>

#include "bindings/json.h"

namespace tensorspec::bindings {

Scratch scratch;

namespace {

uintptr_t reserve_arguments(size_t count) {
  if (count > scratch.arguments.size()) scratch.arguments.resize(count);
  return reinterpret_cast<uintptr_t>(scratch.arguments.data());
}

uintptr_t answer_address() { return reinterpret_cast<uintptr_t>(scratch.answer.data()); }

// Index 0 starts a new list.
void set_text(size_t index, const std::string& text) {
  if (index == 0) scratch.texts.clear();
  scratch.texts.push_back(text);
}

Result<Json> take_failure() {
  if (!scratch.failure) return "null";
  return Failure(*std::exchange(scratch.failure, std::nullopt));
}

}  // namespace

EMSCRIPTEN_BINDINGS(scratch) {
  emscripten::function("reserveArguments", &reserve_arguments);
  emscripten::function("answerAddress", &answer_address);
  emscripten::function("setText", &set_text);
  emscripten::function("takeFailure", kReply<take_failure>);
}

}  // namespace tensorspec::bindings
