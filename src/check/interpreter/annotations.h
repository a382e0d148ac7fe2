#pragma once

#include "python/tree.h"

namespace tensorspec::check {

// Whether a function has a parameter such as `x: Float[Tensor, "batch d"]`.
bool has_tensor_annotations(const python::Node& function);

}  // namespace tensorspec::check
