#pragma once

// einops, which works on any library's tensors.

#include "check/call.h"

namespace tensorspec::check::einops {

std::span<const Function> functions();

}  // namespace tensorspec::check::einops
