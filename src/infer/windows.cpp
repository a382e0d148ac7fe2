#include <algorithm>

#include "base/limits.h"
#include "infer/attempt.h"
#include "infer/infer.h"
#include "ops/align.h"
#include "ops/window.h"

namespace tensorspec::infer {
namespace {

// Where the axes of an input lie. It has channels and spatial axes, and may have a batch.
struct Layout {
  size_t channels;
  size_t first_spatial;
};

[[gnu::always_inline]] inline int64_t along(Integers numbers, size_t axis) {
  return numbers[numbers.size() > 1 ? axis : 0];
}

[[gnu::always_inline]] inline int64_t along(const OptionalIntegers& numbers, size_t axis,
                                            int64_t fallback) {
  return numbers ? along(*numbers, axis) : fallback;
}

// The number of spatial axes that the settings show, or 1.
size_t listed_rank(const Sliding& sliding) {
  size_t most = 1;
  for (const auto* numbers : {&sliding.stride, &sliding.dilation, &sliding.padding}) {
    if (*numbers) most = std::max(most, (*numbers)->size());
  }
  return most;
}

// If the input has a batch, or has too few axes for one.
size_t spatial_rank_of(const Dims& input) { return std::max<size_t>(input.size(), 3) - 2; }

Result<Layout> layout_of(const Attempt& attempt, const Sliding& sliding, size_t rank,
                         size_t spatial_rank) {
  if (rank != spatial_rank + 1 && rank != spatial_rank + 2) {
    return attempt.clash(
        {"the input has rank ", rank, ", for a window of ", count_axes(spatial_rank)},
        "It needs the window's axes, one for channels, and at most one for a batch.");
  }
  const auto settings = {std::pair{"stride", &sliding.stride},
                         {"dilation", &sliding.dilation},
                         {"padding", &sliding.padding}};
  for (const auto& [name, numbers] : settings) {
    const size_t count = *numbers ? (*numbers)->size() : 1;
    if (count == 1 || count == spatial_rank) continue;
    return attempt.misuse(
        {name, " has ", count, " numbers, for a window of ", count_axes(spatial_rank)},
        "Give one number, or one for each axis.");
  }
  const size_t batch_rank = rank - spatial_rank - 1;
  return sliding.has_channels_last ? Layout{rank - 1, batch_rank}
                                   : Layout{batch_rank, batch_rank + 1};
}

// The first of `count` axes that has size 0.
std::optional<size_t> find_empty(const Dims& dims, size_t first, size_t count) {
  for (size_t axis = first; axis < first + count; ++axis) {
    if (dims[axis].is(0)) return axis;
  }
  return {};
}

Failure refuse_empty(const Attempt& attempt, ops::Place place) {
  return attempt.clash({attempt.describe(place), " is 0"}, "Only a batch may be empty.");
}

// Up to this, no step of a window's arithmetic can pass the limit on sizes.
constexpr int64_t kLargestPlain = 1 << 24;

// With the padding that the caller gives, on both sides. Its size is yet to be set.
ops::WindowOf<int64_t> window_along(const Sliding& sliding, size_t axis, int64_t usual_stride) {
  return {0, along(sliding.stride, axis, usual_stride), along(sliding.dilation, axis, 1),
          sliding.pads_to_same ? std::nullopt : std::optional(2 * along(sliding.padding, axis, 0))};
}

// Changes one axis of `dims` to the number of positions that the window has along it.
Status slide(SizeTable& sizes, const Attempt& attempt, Dims& dims, size_t axis, Dim size,
             ops::WindowOf<int64_t> window) {
  window.size = size.size();
  const int64_t length = dims[axis].size();
  const int64_t all_bits = length | window.size | window.dilation | window.padding.value_or(0);
  if (all_bits >= 0 && all_bits < kLargestPlain) {
    if (const int64_t positions = window.positions(length); positions > 0) {
      dims[axis] = Dim((positions - 1) / window.stride + 1);
      return {};
    }
  }
  const ops::Window general{sizes.to_size(size), window.stride, window.dilation, window.padding};
  auto result = ops::slide(sizes, dims, axis, {&general, 1});
  if (!result) return attempt.refuse(result.error(), "A window must fit in the padded input.");
  dims = *std::move(result);
  return {};
}

Status match_channels(SizeTable& sizes, const Attempt& attempt, Dim channels, Dim taken,
                      Dim outputs, int64_t groups) {
  const Dim wanted = groups == 1 ? taken : sizes.to_dim(sizes.to_size(taken) * groups);
  const auto splits = [&](Dim size) {
    return groups == 1 || sizes.divide_evenly(sizes.to_size(size), groups);
  };
  if (wanted.unknown() ? taken.known() || !splits(channels) : !ops::unify(channels, wanted)) {
    return attempt.clash(
        {"the input has ", to_string(channels), channels.is(1) ? " channel" : " channels",
         ", but the filter takes ", to_string(taken), " in ", count_of(groups, "group")},
        "A filter is [out, in / groups, ...window], or [...window, in / groups, "
        "out] with channels last.");
  }
  if (outputs.is(0) || !splits(outputs)) {
    return attempt.clash(
        {"the filter has ", to_string(outputs), outputs.is(1) ? " output for " : " outputs for ",
         count_of(groups, "group")},
        "Each group needs the same number of outputs, and at least one.");
  }
  return {};
}

}  // namespace

Result<Shape> conv(SizeTable& sizes, Shapes operands, const Sliding& sliding, int64_t groups) {
  const Attempt attempt{"convolve", operands};
  const Shape& input = operands[0];
  const Shape& filter = operands[1];
  if (filter && filter->size() < 3) {
    return attempt.clash({"the filter has rank ", filter->size()},
                         "It needs axes for its outputs, its inputs and its window.");
  }
  size_t count = filter ? filter->size() - 2 : listed_rank(sliding);
  if (!filter && input && count == 1) count = spatial_rank_of(*input);
  // An unknown rank is checked as so many unknown sizes.
  Dims dims = input ? *input : Dims(count + 2);
  const Layout layout = TRY(layout_of(attempt, sliding, dims.size(), count));
  const bool is_last = sliding.has_channels_last;
  const size_t first_of_window = is_last ? 0 : 2;
  const Dim channels = dims[layout.channels];
  const Dim outputs = filter ? (*filter)[is_last ? count + 1 : 0] : Dim();
  if (filter) {
    TRY(match_channels(sizes, attempt, channels, (*filter)[is_last ? count : 1], outputs, groups));
    if (const auto empty = find_empty(*filter, first_of_window, count))
      return refuse_empty(attempt, {1, *empty});
  }
  const bool has_empty_batch = dims.size() == count + 2 && dims.front().is(0);
  if (const auto empty = find_empty(dims, layout.first_spatial, count);
      empty && (sliding.pads_to_same || (!has_empty_batch && !channels.is(0))))
    return refuse_empty(attempt, {0, *empty});

  for (size_t axis = 0; axis < count; ++axis) {
    const auto window = window_along(sliding, axis, 1);
    if (sliding.pads_to_same && window.stride != 1) {
      return attempt.misuse({"\"same\" padding needs a stride of 1"},
                            "With a larger stride, give the padding as a number.");
    }
    const Dim size = filter ? (*filter)[first_of_window + axis] : Dim();
    TRY(slide(sizes, attempt, dims, layout.first_spatial + axis, size, window));
  }
  if (!input) return Shape();
  if (!filter) return Dims(dims.size());
  // PyTorch makes no channels out of none.
  if (!channels.is(0)) dims[layout.channels] = outputs;
  return dims;
}

Result<Shape> pool(SizeTable& sizes, const Shape& input, const Pooling& pooling,
                   const Sliding& sliding) {
  const Attempt attempt{"pool", {&input, 1}};
  if (pooling.size.empty()) return attempt.misuse({"the window has no axes"}, "Give at least one.");
  const size_t count = pooling.is_list ? pooling.size.size()
                       : input         ? spatial_rank_of(*input)
                                       : listed_rank(sliding);
  Dims dims = input ? *input : Dims(count + 2);
  const Layout layout = TRY(layout_of(attempt, sliding, dims.size(), count));
  if (const auto empty = find_empty(dims, dims.size() - count - 1, count + 1))
    return refuse_empty(attempt, {0, *empty});

  for (size_t axis = 0; axis < count; ++axis) {
    const int64_t size = along(pooling.size, axis);
    const int64_t padding = along(sliding.padding, axis, 0);
    if (padding > size / 2) {
      return attempt.misuse({"the padding is ", padding, " for a window of ", size},
                            "It may be at most half the window.");
    }
    auto window = window_along(sliding, axis, size);
    if (pooling.rounds_up && window.padding) {
      // A last window may hang over the end, so long as it starts before the padding there.
      const Size reach = ops::Window{size, 1, window.dilation}.reach();
      *window.padding += std::min(window.stride, reach.value().value_or(kMaxSize) - padding) - 1;
    }
    TRY(slide(sizes, attempt, dims, layout.first_spatial + axis, Dim(size), window));
  }
  if (!input) return Shape();
  return dims;
}

}  // namespace tensorspec::infer
