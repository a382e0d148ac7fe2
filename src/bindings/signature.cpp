#include "signature/signature.h"

#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/scratch.h"

namespace tensorspec::bindings {
namespace {

Result<Json> check_count() {
  Arguments arguments;
  const Signature signature{arguments.integer(), arguments.integer(), arguments.flag()};
  const int64_t inputs = arguments.integer();
  const auto problem = check_argument_count(signature, inputs, arguments.integer());
  return problem ? string_literal(*problem) : "null";
}

}  // namespace

EMSCRIPTEN_BINDINGS(signature) { emscripten::function("checkArgumentCount", kReply<check_count>); }

}  // namespace tensorspec::bindings
