#include "check/values/tensor.h"

#include "ops/align.h"

namespace tensorspec::check {

Tensor Tensor::with(DType other_dtype, Shape other_shape) const {
  return {.dtype = other_dtype,
          .shape = std::move(other_shape),
          .library = library,
          .layout = {layout.is_contiguous}};
}

std::vector<Tensor> slices_of(const Tensor& tensor, size_t axis, size_t count) {
  std::vector<Tensor> pieces(
      count, tensor.with(tensor.shape ? Shape(ops::without_axis(tensor.dims(), axis)) : Shape()));
  for (size_t i = 0; tensor.contents && tensor.rank() == 1 && i < count; ++i)
    pieces[i].contents = std::vector{(*tensor.contents)[i]};
  return pieces;
}

}  // namespace tensorspec::check
