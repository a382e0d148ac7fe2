// Convolution and pooling: a window that slides over steps, an image or a volume.

#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"
#include "ops/window.h"

namespace tensorspec::check::tensorflow {
namespace {

using PerAxis = std::vector<Size>;

// Where one batch of inputs keeps its axes.
struct AxisOrder {
  // The window slides along this many axes, from `first` on.
  size_t count;
  size_t first;
  size_t channels;

  [[nodiscard]] size_t rank() const { return count + 2; }
};

// 2, for "conv2d". Empty for a function that takes any number.
std::optional<size_t> axes_in_name(const Call& call) {
  const std::string_view name = call.name();
  return name.ends_with('d') ? std::optional<size_t>(name[name.size() - 2] - '0') : std::nullopt;
}

Result<AxisOrder> read_axis_order(const Call& call, size_t count) {
  const std::string_view format =
      TRY(count == 1   ? call.choice("data_format", {"NWC", "NCW", "NHWC", "NCHW"})
          : count == 2 ? call.choice("data_format", {"NHWC", "NCHW"})
                       : call.choice("data_format", {"NDHWC", "NCDHW"}));
  return format.starts_with("NC") ? AxisOrder{count, 2, 1} : AxisOrder{count, 1, count + 1};
}

// One number, one for each axis that the window slides along, or one for every axis.
Result<PerAxis> read_per_axis(const Call& call, std::string_view name, AxisOrder order) {
  if (!call.has(name)) return PerAxis(order.count, 1);
  const PerAxis given = TRY(call.size_list(name)).value_or(PerAxis(1));
  if (given.size() != 1 && given.size() != order.count && given.size() != order.rank())
    return call.invalid(cat(backticked(name), " must have 1",
                            order.count == 1 ? "" : cat(", ", order.count), " or ", order.rank(),
                            " entries, not ", given.size()));
  if (std::ranges::any_of(given,
                          [&](const Size& each) { return call.sizes().is_negative(each - 1); }))
    return call.invalid(cat(backticked(name), " must be 1 or more"));
  if (given.size() < order.rank())
    return given.size() == 1 ? PerAxis(order.count, given[0]) : given;
  if (name == "ksize" && call.name().starts_with("max") && !given[order.channels].is(1))
    return unmodelled("pooling across channels");
  if (given[0].value() > 1 || given[order.channels].value() > 1)
    return call.invalid(cat(backticked(name), " must be 1 for the batch and the channels"));
  const auto slid = std::span(given).subspan(order.first, order.count);
  return PerAxis(slid.begin(), slid.end());
}

// The total padding of each axis; empty for "SAME".
Result<PerAxis> read_padding(const Call& call, AxisOrder order) {
  if (call["padding"].value.items() == nullptr)
    return PerAxis(TRY(call.choice("padding", {"SAME", "VALID"})) == "SAME" ? 0 : order.count, 0);
  const TensorOperand pairs = TRY(call.tensor("padding", takes::kIndices));
  if (!pairs.contents || pairs.shape != Dims{ops::amount(order.rank()), Dim(2)})
    return call.invalid(
        cat("`padding` must be a string, or ", order.rank(), " pairs of [before, after]"));
  PerAxis totals;
  for (size_t axis = order.first; axis < order.first + order.count; ++axis)
    totals.push_back((*pairs.contents)[2 * axis] + (*pairs.contents)[2 * axis + 1]);
  return totals;
}

// The input's shape, with the sizes that the window leaves.
Result<Dims> slide(const Call& call, const TensorOperand& x, const PerAxis& window,
                   AxisOrder order) {
  const PerAxis strides = TRY(read_per_axis(call, call.parameter(2), order));
  const PerAxis dilations = TRY(read_per_axis(call, "dilations", order));
  const PerAxis padding = TRY(read_padding(call, order));
  std::vector<ops::Window> windows;
  windows.reserve(order.count);
  for (size_t i = 0; i < order.count; ++i)
    windows.emplace_back(window[i], strides[i], dilations[i],
                         padding.empty() ? std::nullopt : std::optional(padding[i]));
  const Dims dims = x.shape.value_or(Dims(order.rank()));
  const auto slid =
      ops::slide(call.sizes(), dims, dims.size() - order.rank() + order.first, windows);
  if (slid) return *slid;
  return call.mismatch(cat("a window of ", to_string(slid.error().amounts[1]),
                           " does not fit, because ", x.statement()),
                       "Use padding=\"SAME\", or a smaller window.");
}

}  // namespace

Result<Value> convolve(const Call& call) {
  SizeTable& sizes = call.sizes();
  const size_t count = axes_in_name(call).value_or(2);
  const TensorOperand x = TRY(call.input());
  const TensorOperand filters = TRY(call.tensor("filters", x.dtype));
  TRY(call.require_rank(x, count + 2));
  TRY(call.require_rank(filters, count + 2, count + 2));
  const AxisOrder order = TRY(read_axis_order(call, count));
  const Dims kernel = filters.shape.value_or(Dims(order.rank()));
  PerAxis window(count);
  for (size_t i = 0; i < count; ++i) window[i] = sizes.to_size(kernel[i]);
  Dims dims = TRY(slide(call, x, window, order));
  Dim& channels = dims[dims.size() - order.rank() + order.channels];
  if (!ops::group_channels(sizes, channels, kernel[count], kernel.back())) {
    call.clash(sizes.to_size(channels), sizes.to_size(kernel[count]), Multiples::kAreNotAssumed);
    return call.mismatch(
        cat("the input has ", to_string(channels), " channels and the filters take ",
            to_string(kernel[count]), ": ", x.statement(), " and ", filters.statement()),
        cat("Filters are [", count == 2 ? "height, " : "", "width, channels in, channels out]."));
  }
  channels = kernel.back();
  return tensor_of(x.dtype, dims);
}

Result<Value> pool(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto count = axes_in_name(call);
  if (!count && !x.shape) return x.with(Shape());
  TRY(call.require_rank(x, count.value_or(1) + 2, count.value_or(3) + 2));
  const AxisOrder order = TRY(read_axis_order(call, count.value_or(x.rank() - 2)));
  return tensor_of(x.dtype, TRY(slide(call, x, TRY(read_per_axis(call, "ksize", order)), order)));
}

}  // namespace tensorspec::check::tensorflow
