#include "signature/signature.h"

#include "base/text.h"

namespace tensorspec {

std::optional<std::string> check_argument_count(Signature signature, int64_t inputs,
                                                int64_t infeed_elements) {
  const int64_t supplied = inputs + infeed_elements;
  const int64_t most = signature.required + signature.optional;
  const bool is_exact = signature.optional == 0 && !signature.variadic;
  if (supplied < signature.required) {
    return cat(is_exact ? "exactly " : "at least ", count_of(signature.required, "argument"));
  }
  if (supplied > most && !signature.variadic) {
    return cat(is_exact ? "exactly " : "at most ", count_of(most, "argument"));
  }
  return std::nullopt;
}

}  // namespace tensorspec
