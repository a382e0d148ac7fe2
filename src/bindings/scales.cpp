// A job starts with a tiling, and then takes the tensor a chunk at a time. Where a chunk stops for
// other scales, the answer is their range, and JavaScript stages them and makes the same call
// again.

#include <emscripten/bind.h>

#include "bindings/shape_codes.h"
#include "bindings/staged_floats.h"
#include "cast/simd.h"
#include "quant/scales/arithmetic.h"
#include "quant/scales/choice.h"

namespace tensorspec::bindings {
namespace {

using quant::Range;

static_assert(quant::kChunk * sizeof(double) <= kStagingBytes);

alignas(64) quant::Window window;
std::optional<quant::Cursor> cursor;
// The chunk's elements, as the arithmetic takes them.
const std::byte* elements = nullptr;

Status window_addresses(Arguments& /*arguments*/, Answer& answer) {
  for (const auto& half : window) answer.add(reinterpret_cast<intptr_t>(half.data()));
  return {};
}

Dims read_dims(Arguments& arguments) { return read_shape(arguments).value_or(Dims()); }

quant::Layout read_layout(Arguments& arguments) {
  const bool has_axis = arguments.flag();
  const int64_t axis = arguments.integer();
  return {has_axis ? std::optional(axis) : std::nullopt, read_shape(arguments)};
}

Status start(const quant::Tiling& tiling) {
  if (checked_product(tiling.shape) != 0) cursor.emplace(TRY(quant::ScalePlan::of(tiling)));
  return {};
}

// The tensor's shape, the layout, and the scale's shape.
Status start_scaling(Arguments& arguments, Answer& /*answer*/) {
  const Dims shape = read_dims(arguments);
  const quant::Layout layout = read_layout(arguments);
  return start(TRY(quant::tile_for(shape, layout, read_dims(arguments))));
}

// The tensor's shape and the layout. It answers with the scale's shape.
Status start_bounding(Arguments& arguments, Answer& answer) {
  const Dims shape = read_dims(arguments);
  const quant::Layout layout = read_layout(arguments);
  const quant::Tiling tiling = TRY(quant::tile(shape, layout));
  add_shape(answer, quant::shape_of_scales(tiling, layout));
  return start(tiling);
}

// Takes the chunk's range and its storage. Says whether the chunk is done.
bool advance(Arguments& arguments, Answer& answer, DType type, quant::Cursor::Meet meet) {
  const int64_t start = arguments.integer();
  const Range chunk{start, arguments.count()};
  if (!cursor) return true;
  if (!cursor->is_within_chunk()) elements = staged_as(type, arguments.count(), chunk.count);
  const std::optional<Range> needed = cursor->advance(chunk, meet);
  answer.add(needed.value_or(Range()).start);
  answer.add(static_cast<int64_t>(needed.value_or(Range()).count));
  return !needed;
}

// Whether it quantizes; the quantized dtype; the result's storage; and the chunk.
Status scale_chunk(Arguments& arguments, Answer& answer) {
  const bool quantizes = arguments.flag();
  const DType type = arguments.dtype();
  const size_t to = arguments.count();
  const quant::Arithmetic arithmetic =
      quantizes ? quant::quantizing(type) : quant::dequantizing(type);
  const size_t gives = std::to_underlying(arithmetic.gives);
  size_t count = 0;
  const auto meet = [&](const quant::ScalePlan::Piece& piece, size_t place) {
    arithmetic.loop(piece, place, window, unquantized(type), elements, room_for(gives, to));
    count = place + piece.length * piece.times;
  };
  if (advance(arguments, answer, arithmetic.takes, meet)) deliver(gives, to, count, quantizes);
  return {};
}

Status bound_chunk(Arguments& arguments, Answer& answer) {
  advance(arguments, answer, DType::kFloat32,
          [](const quant::ScalePlan::Piece& piece, size_t place) {
            quant::widen_bounds(piece, place, reinterpret_cast<const float*>(elements), window);
          });
  return {};
}

// The target, the scale's dtype, whether it is symmetric or kAbsent, and how many bounds the window
// has. It leaves the scales in the output and the zero points in the input, and answers whether
// there are any.
Status choose_scales(Arguments& arguments, Answer& answer) {
  const DType target = arguments.dtype();
  const DType scale_type = arguments.dtype();
  const int symmetry = arguments.small_integer();
  const auto chooser = TRY(quant::ScaleChooser::make(
      target, scale_type, symmetry == kAbsent ? std::nullopt : std::optional(symmetry != 0)));
  const size_t count = arguments.count();
  for (size_t i = 0; i < count; ++i) {
    const auto [scale, zero_point] = TRY(chooser.choose(window[0][i], window[1][i]));
    // Each store is wider than its element, and the next one overwrites the excess.
    simd::store(output.data() + i * size_of(scale_type), 0, scale);
    simd::store(input.data() + i * size_of(target), 0, zero_point);
  }
  answer.add_flag(!chooser.is_symmetric());
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(scales) {
  emscripten::function("windowAddresses", answering<window_addresses>);
  emscripten::function("startScaling", answering<start_scaling>);
  emscripten::function("scaleChunk", answering<scale_chunk>);
  emscripten::function("startBounding", answering<start_bounding>);
  emscripten::function("boundChunk", answering<bound_chunk>);
  emscripten::function("chooseScales", answering<choose_scales>);
}

}  // namespace tensorspec::bindings
