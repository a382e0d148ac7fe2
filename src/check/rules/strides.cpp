#include "check/rules/strides.h"

#include <algorithm>

namespace tensorspec::check {

std::vector<Size> strides_of(const SizeTable& sizes, const Tensor& tensor) {
  if (!tensor.layout.strides.empty()) return tensor.layout.strides;
  std::vector<Size> strides(tensor.rank());
  Size stride = 1;
  for (size_t axis = tensor.rank(); tensor.layout.is_contiguous && axis-- > 0;) {
    strides[axis] = stride;
    stride = stride * sizes.to_size(tensor.dims()[axis]);
  }
  return strides;
}

Tensor strided(const SizeTable& sizes, const Tensor& base, Dims dims, std::vector<Size> strides) {
  Tensor result = base.with(std::move(dims));
  result.layout = {};
  if (base.classes && (!base.classes->all_occur ||
                       (sizes.product(result.dims()) - sizes.product(base.dims())).is(0)))
    result.classes = base.classes;
  const std::vector<Size> packed = strides_of(sizes, result);
  bool are_known = true;
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (result.dims()[axis].is(1)) continue;
    are_known = are_known && !strides[axis].unknown() && !result.dims()[axis].unknown();
    if (!(strides[axis] - packed[axis]).is(0)) result.layout.is_contiguous = false;
  }
  if (are_known && !result.layout.is_contiguous) result.layout.strides = std::move(strides);
  return result;
}

// The old axes fall into runs that are each contiguous. A new axis may not span two runs.
std::optional<Tensor> viewed(const SizeTable& sizes, const Tensor& tensor, Dims dims) {
  const std::vector<Size>& old = tensor.layout.strides;
  const Size count = sizes.product(dims);
  if (old.empty() || count.unknown() || count.is(0)) return tensor.with(std::move(dims));
  std::vector<Size> strides(dims.size(), 1);
  size_t next = dims.size();
  for (size_t axis = tensor.rank(); axis > 0;) {
    if (tensor.dims()[--axis].is(1)) continue;
    const Size& unit = old[axis];
    Size run = sizes.to_size(tensor.dims()[axis]);
    while (axis > 0 && (tensor.dims()[axis - 1].is(1) || !sizes.differ(old[axis - 1], run * unit)))
      run = run * sizes.to_size(tensor.dims()[--axis]);
    Size covered = 1;
    while (next > 0 && sizes.differ(covered, run)) {
      strides[--next] = covered * unit;
      covered = covered * sizes.to_size(dims[next]);
    }
    if (sizes.differ(covered, run)) return std::nullopt;
  }
  return strided(sizes, tensor, std::move(dims), std::move(strides));
}

}  // namespace tensorspec::check
