#include "bindings/scratch.h"

#include <emscripten/bind.h>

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

// The latest failure crosses in parts, so that a module whose answers are numbers needs no JSON.
// NOLINTBEGIN(bugprone-unchecked-optional-access): the wrapper asks only after a call has failed.
std::string failure_code() { return std::string(name_of(scratch.failure->code)); }
std::string failure_message() { return std::move(scratch.failure->message); }
std::string failure_help() { return std::move(scratch.failure->help); }
// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace

EMSCRIPTEN_BINDINGS(scratch) {
  emscripten::function("reserveArguments", &reserve_arguments);
  emscripten::function("answerAddress", &answer_address);
  emscripten::function("setText", &set_text);
  emscripten::function("failureCode", &failure_code);
  emscripten::function("failureMessage", &failure_message);
  emscripten::function("failureHelp", &failure_help);
}

}  // namespace tensorspec::bindings
