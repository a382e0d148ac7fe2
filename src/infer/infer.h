#pragma once

// The rules of src/ops as `tensorspec/ops` offers them: with NumPy's conventions, or PyTorch's for
// windows, on arguments that nobody has checked, and with failures put into words.

#include <span>
#include <string_view>

#include "ops/index.h"

namespace tensorspec::infer {

using Shapes = std::span<const Shape>;
using Integers = std::span<const int64_t>;
// Empty if the caller left them out.
using OptionalIntegers = std::optional<Integers>;

// products.cpp
// Of two shapes.
Result<Shape> matmul(Shapes operands);
Result<Shape> einsum(std::string_view text, Shapes operands);

// layout.cpp
// The second shape is the target. It is unknown at `inferred`, where the caller wrote -1.
Result<Shape> reshape(SizeTable& sizes, Shapes operands, Integers inferred);
Result<Shape> concat(SizeTable& sizes, Shapes operands, int64_t axis);
Result<Shape> stack(Shapes operands, int64_t axis);
// Of the first shape, broadcast to the second if there is one. An axis of size 0 counts as 1.
Result<Shape> strides(Shapes operands);

// axes.cpp
Result<Shape> reduce(const Shape& shape, const OptionalIntegers& axes, bool keep_dims);
Result<Shape> permute(const Shape& shape, const OptionalIntegers& axes);
Result<Shape> squeeze(const Shape& shape, const OptionalIntegers& axes);
Result<Shape> expand_dims(const Shape& shape, int64_t axis);
Result<size_t> normalize_axis(int64_t axis, size_t rank);

// indexing.cpp
// There is no mask among the items.
Result<Shape> index(SizeTable& sizes, const Shape& shape, std::span<const ops::IndexItem> items);

// windows.cpp
// Each list has one number for all the spatial axes, or one for each.
struct Sliding {
  OptionalIntegers stride;
  OptionalIntegers dilation;
  // On each side.
  OptionalIntegers padding;
  bool pads_to_same;
  bool has_channels_last;
};

struct Pooling {
  Integers size;
  // A list of sizes says how many spatial axes there are, and a lone number doesn't.
  bool is_list;
  bool rounds_up;
};

// The input, and then the filter.
Result<Shape> conv(SizeTable& sizes, Shapes operands, const Sliding& sliding, int64_t groups);
Result<Shape> pool(SizeTable& sizes, const Shape& input, const Pooling& pooling,
                   const Sliding& sliding);

}  // namespace tensorspec::infer
