#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tensorspec {

struct Signature {
  int64_t required = 0;
  int64_t optional = 0;
  bool variadic = false;
};

// Empty when a call with these inputs and infeed elements fits. Otherwise what the function takes,
// in TensorFlow's words: "exactly 2 arguments", "at least 1 argument".
std::optional<std::string> check_argument_count(Signature signature, int64_t inputs,
                                                int64_t infeed_elements);

}  // namespace tensorspec
