#include "signature/signature.h"

#include <emscripten/bind.h>

#include "bindings/scratch.h"

namespace tensorspec::bindings {
namespace {

// Empty when the call fits.
std::string check_count(bool variadic) {
  Arguments arguments;
  const auto count = [&] { return static_cast<int64_t>(arguments.number()); };
  const Signature signature{count(), count(), variadic};
  const int64_t inputs = count();
  return check_argument_count(signature, inputs, count()).value_or("");
}

}  // namespace

EMSCRIPTEN_BINDINGS(signature) { emscripten::function("checkArgumentCount", &check_count); }

}  // namespace tensorspec::bindings
