// Convolution and pooling: a window that slides over an image.

#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"
#include "ops/window.h"

namespace tensorspec::check::tensorflow {
namespace {

using PerAxis = std::array<Size, 2>;

// Where an image keeps its axes, among its last four.
struct Layout {
  size_t height;
  size_t channels;
};

Result<Layout> read_layout(const Call& call) {
  return TRY(call.choice("data_format", {"NHWC", "NCHW"})) == "NHWC" ? Layout{1, 3} : Layout{2, 1};
}

// One number, one for each of height and width, or one for each of the four axes.
Result<PerAxis> read_per_axis(const Call& call, std::string_view name, Layout layout) {
  if (!call.has(name)) return PerAxis{1, 1};
  const auto numbers = TRY(call.integers(name));
  const size_t count = numbers.size();
  if (count != 1 && count != 2 && count != 4)
    return call.invalid(cat(backticked(name), " must have 1, 2 or 4 entries, not ", count));
  if (std::ranges::min(numbers) < 1)
    return call.invalid(cat(backticked(name), " must be 1 or more"));
  if (count < 4) return PerAxis{numbers.front(), numbers.back()};
  if (numbers[0] != 1 || numbers[layout.channels] != 1)
    return call.invalid(cat(backticked(name), " must be 1 for the batch and the channels"));
  return PerAxis{numbers[layout.height], numbers[layout.height + 1]};
}

// The total padding of each axis; empty for "SAME".
Result<std::optional<PerAxis>> read_padding(const Call& call, Layout layout) {
  if (call["padding"].value.items() == nullptr) {
    return TRY(call.choice("padding", {"SAME", "VALID"})) == "SAME" ? std::nullopt
                                                                    : std::optional(PerAxis{0, 0});
  }
  const TensorOperand pairs = TRY(call.tensor("padding", takes::kIndices));
  if (!pairs.contents || pairs.shape != Dims{Dim(4), Dim(2)})
    return call.invalid("`padding` must be a string, or four [before, after] pairs");
  const auto total = [&](size_t axis) {
    return (*pairs.contents)[2 * axis] + (*pairs.contents)[2 * axis + 1];
  };
  return PerAxis{total(layout.height), total(layout.height + 1)};
}

// The image's shape, with the height and width that the window leaves.
Result<Dims> slide(const Call& call, const TensorOperand& image, const PerAxis& window,
                   Layout layout) {
  const PerAxis strides = TRY(read_per_axis(call, "strides", layout));
  const PerAxis dilations = TRY(read_per_axis(call, "dilations", layout));
  const auto padding = TRY(read_padding(call, layout));
  const auto along = [&](size_t axis) {
    return ops::Window{window[axis], strides[axis], dilations[axis],
                       padding ? std::optional((*padding)[axis]) : std::nullopt};
  };
  const Dims dims = image.shape.value_or(Dims(4));
  const auto slid = ops::slide(call.sizes(), dims, dims.size() - 4 + layout.height,
                               std::array{along(0), along(1)});
  if (slid) return *slid;
  return call.mismatch(cat("a window of ", to_string(slid.error().amounts[1]),
                           " does not fit, because ", image.statement()),
                       "Use padding=\"SAME\", or a smaller window.");
}

}  // namespace

// The filters are [height, width, channels in, channels out].
Result<Value> conv2d(const Call& call) {
  SizeTable& sizes = call.sizes();
  const TensorOperand image = TRY(call.input());
  const TensorOperand filters = TRY(call.tensor("filters", image.dtype));
  TRY(call.require_rank(image, 4));
  TRY(call.require_rank(filters, 4, 4));
  const Layout layout = TRY(read_layout(call));
  const Dims kernel = filters.shape.value_or(Dims(4));
  const PerAxis window = {sizes.to_size(kernel[0]), sizes.to_size(kernel[1])};
  Dims dims = TRY(slide(call, image, window, layout));
  Dim& channels = dims[dims.size() - 4 + layout.channels];
  if (!ops::group_channels(sizes, channels, kernel[2], kernel[3])) {
    call.clash(sizes.to_size(channels), sizes.to_size(kernel[2]), Multiples::kAreNotAssumed);
    return call.mismatch(
        cat("the image has ", to_string(channels), " channels and the filters take ",
            to_string(kernel[2]), ": ", image.statement(), " and ", filters.statement()),
        "Filters are [height, width, channels in, channels out].");
  }
  channels = kernel[3];
  return tensor_of(image.dtype, dims);
}

Result<Value> pool2d(const Call& call) {
  const TensorOperand image = TRY(call.input());
  TRY(call.require_rank(image, 4, 4));
  const Layout layout = TRY(read_layout(call));
  return tensor_of(image.dtype,
                   TRY(slide(call, image, TRY(read_per_axis(call, "ksize", layout)), layout)));
}

}  // namespace tensorspec::check::tensorflow
