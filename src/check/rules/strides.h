#pragma once

// Following a tensor's strides, far enough to tell when a `view` must fail.

#include "check/values/tensor.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::check {

// One for each axis. They are unknown sizes if the layout is not known.
std::vector<Size> strides_of(const SizeTable& sizes, const Tensor& tensor);

// A tensor like `base`, over the same memory.
Tensor strided(const SizeTable& sizes, const Tensor& base, Dims dims, std::vector<Size> strides);

// Empty if the elements would have to be copied.
std::optional<Tensor> viewed(const SizeTable& sizes, const Tensor& tensor, Dims dims);

}  // namespace tensorspec::check
