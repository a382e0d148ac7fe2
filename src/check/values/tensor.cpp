#include "check/values/tensor.h"

#include <algorithm>

#include "ops/align.h"

namespace tensorspec::check {

Tensor Tensor::with(DType other_dtype, Shape other_shape) const {
  return {.dtype = other_dtype,
          .shape = std::move(other_shape),
          .library = library,
          .layout = {layout.is_contiguous},
          .device = device};
}

Tensor Tensor::with(Shape other_shape) const {
  Tensor other = with(dtype, std::move(other_shape));
  other.has_open_dtype = has_open_dtype;
  return other;
}

Tensor Tensor::as(DType other_dtype) const {
  Tensor other = with(other_dtype, shape);
  other.last_axes = last_axes;
  return other;
}

Tensor Tensor::with_axes(Dims known) const {
  Tensor other = with(shape ? Shape(Dims()) : Shape());
  (shape ? *other.shape : other.last_axes) = std::move(known);
  return other;
}

std::optional<Classes> Tensor::sure_classes(std::optional<int64_t> reaching) const {
  // With this many random labels for each class, the chance that one never occurs is 3 in 10
  // million.
  constexpr double kElementsPerClass = 15;
  // A batch stands for all the data that it was cut from.
  if (!classes || classes->all_occur || !library->is_eager) return classes;
  double elements = shape ? 1 : 0;
  for (const Dim dim : dims()) elements *= dim.known() ? static_cast<double>(dim.size()) : 0;
  const int64_t stop = classes->first + classes->count;
  const int64_t wanted =
      stop - std::clamp<int64_t>(reaching.value_or(stop), classes->first, stop - 1);
  return elements * static_cast<double>(wanted) >= kElementsPerClass * classes->count
             ? classes
             : std::nullopt;
}

std::vector<Tensor> slices_of(const Tensor& tensor, size_t axis, size_t count) {
  std::vector<Tensor> pieces(
      count, tensor.with(tensor.shape ? Shape(ops::without_axis(tensor.dims(), axis)) : Shape()));
  for (size_t i = 0; tensor.contents && tensor.rank() == 1 && i < count; ++i)
    pieces[i].contents = std::vector{(*tensor.contents)[i]};
  return pieces;
}

}  // namespace tensorspec::check
