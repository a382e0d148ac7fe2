#include "ops/rearrange.h"

#include <algorithm>

#include "broadcast/fix.h"
#include "ops/align.h"

namespace tensorspec::ops {

Dims permute(DimSpan dims, std::span<const int> sources) {
  Dims result(sources.size(), Dim(1));
  for (size_t axis = 0; axis < sources.size(); ++axis) {
    if (sources[axis] != Fix::kNewAxis) result[axis] = dims[sources[axis]];
  }
  return result;
}

Ruled<Sources> squeeze(DimSpan dims, std::span<const int> axes) {
  Sources kept(dims.size());
  auto end = kept.begin();
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if (!std::ranges::contains(axes, static_cast<int>(axis))) {
      *end++ = static_cast<int>(axis);
    } else if (!unify(dims[axis], Dim(1))) {
      return refuse(Mismatch::Kind::kSizes, dims[axis], Dim(1), {0, axis});
    }
  }
  kept.erase(end, kept.end());
  return kept;
}

Sources expand_dims(size_t rank, std::span<const int> axes) {
  Sources sources(rank + axes.size());
  for (const int axis : axes) sources[axis] = Fix::kNewAxis;
  int next = 0;
  for (int& source : sources) source = source == Fix::kNewAxis ? source : next++;
  return sources;
}

}  // namespace tensorspec::ops
