#pragma once

// PyTorch. The common functions are rows of its table, and the rest is Python that builds on them.

#include "check/arrays/library.h"

namespace tensorspec::check::torch {

std::span<const Function> functions();
const TensorLibrary& rules();

}  // namespace tensorspec::check::torch
