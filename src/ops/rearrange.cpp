#include "ops/rearrange.h"

#include <algorithm>

#include "broadcast/mismatch.h"
#include "ops/align.h"

namespace tensorspec::ops {

Dims permute(DimSpan dims, std::span<const int> sources) {
  Dims result;
  result.reserve(sources.size());
  for (const int source : sources)
    result.push_back(source == Fix::kNewAxis ? Dim(1) : dims[source]);
  return result;
}

Ruled<Sources> squeeze(DimSpan dims, std::span<const int> axes) {
  Sources kept;
  kept.reserve(dims.size());
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if (!std::ranges::contains(axes, static_cast<int>(axis))) {
      kept.push_back(static_cast<int>(axis));
    } else if (!unify(dims[axis], Dim(1))) {
      return refuse(Mismatch::Kind::kSizes, dims[axis], Dim(1), {0, axis});
    }
  }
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
