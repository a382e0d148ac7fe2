#include <emscripten/bind.h>

#include "bindings/staged_floats.h"
#include "quant/blocks/formats.h"
#include "quant/scales/choice.h"

namespace tensorspec::bindings {
namespace {

// Each call takes a storage and a number of elements. The first three then take a format's row.

Status decode_chunk(Arguments& arguments, Answer& /*answer*/) {
  const size_t to = arguments.count();
  const size_t count = arguments.count();
  const quant::BlockFormat& format = quant::block_formats()[arguments.count()];
  format.decode(input.data(), room_for(kFloat32, to), count / format.elements);
  deliver(kFloat32, to, count, false);
  return {};
}

std::span<const float> read_floats(Arguments& arguments) {
  const size_t from = arguments.count();
  return staged_floats(from, arguments.count());
}

Status encode_chunk(Arguments& arguments, Answer& /*answer*/) {
  const auto values = read_floats(arguments);
  const quant::BlockFormat& format = quant::block_formats()[arguments.count()];
  format.encode(values.data(), output.data(), values.size() / format.elements);
  return {};
}

Status find_too_large(Arguments& arguments, Answer& answer) {
  const auto values = read_floats(arguments);
  const quant::BlockFormat& format = quant::block_formats()[arguments.count()];
  answer.add(static_cast<int64_t>(format.first_too_large(values)));
  return {};
}

Status find_non_finite(Arguments& arguments, Answer& answer) {
  answer.add(static_cast<int64_t>(quant::first_non_finite(read_floats(arguments))));
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(blocks) {
  emscripten::function("decodeChunk", answering<decode_chunk>);
  emscripten::function("encodeChunk", answering<encode_chunk>);
  emscripten::function("findTooLarge", answering<find_too_large>);
  emscripten::function("findNonFinite", answering<find_non_finite>);
}

}  // namespace tensorspec::bindings
