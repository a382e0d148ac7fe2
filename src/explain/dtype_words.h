#pragma once

#include "explain/facts.h"

namespace tensorspec::explain {

// The dtype that a word of an error message names: "float32", "DT_FLOAT", "Long",
// "torch.HalfTensor".
std::optional<DType> dtype_of_word(std::string_view word, const Mention& mention);

}  // namespace tensorspec::explain
