#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/shape_arguments.h"
#include "bindings/staging.h"
#include "cast/converter.h"
#include "cast/summation.h"

namespace tensorspec::bindings {
namespace {

static_assert(Summation::kChunk * sizeof(double) <= kStagingBytes);

// The slack also keeps the two from being a whole number of pages apart, which is slow.
alignas(64) std::array<std::byte, kStagingBytes + kBufferSlack> input;
alignas(64) std::array<std::byte, kStagingBytes + kBufferSlack> output;

uintptr_t staging_address(bool is_output) {
  return reinterpret_cast<uintptr_t>(is_output ? output.data() : input.data());
}

Cast cast_of(int from, int to, int flags) {
  return {dtype_of(from), dtype_of(to), (flags & kSaturate) != 0, (flags & kFromPacked) != 0,
          (flags & kToPacked) != 0};
}

void convert_chunk(int from, int to, int flags, size_t count) {
  // Making a converter may fill a table, so the last one is kept.
  static std::optional<Converter> converter;
  const Cast cast = cast_of(from, to, flags);
  if (!converter || converter->cast() != cast) converter.emplace(cast);
  converter->convert(input.data(), output.data(), count);
}

size_t find_overflow(int from, int to, int flags, size_t count) {
  return OverflowFinder(cast_of(from, to, flags)).find(input.data(), count);
}

std::optional<Summation> summation;

// The shapes are the result's, then the input's.
Result<Json> start_sum(int type) {
  const auto shapes = TRY(read_shapes(2));
  std::vector<Run> runs = TRY(plan_stretch(shapes[0], shapes[1]));
  summation.reset();
  if (!runs.empty()) summation.emplace(dtype_of(type), std::move(runs));
  return "null";
}

// Gives the step's action, and leaves its offset and count in the scratch area.
int step_sum() {
  const auto step = summation ? summation->next(input.data(), output.data()) : Summation::Step{};
  scratch.numbers[0] = static_cast<double>(step.offset);
  scratch.numbers[1] = static_cast<double>(step.count);
  return std::to_underlying(step.action);
}

}  // namespace

EMSCRIPTEN_BINDINGS(cast) {
  emscripten::function("stagingAddress", &staging_address);
  emscripten::function("convertChunk", &convert_chunk);
  emscripten::function("findOverflow", &find_overflow);
  emscripten::function("startSum", kReply<start_sum>);
  emscripten::function("stepSum", &step_sum);
}

}  // namespace tensorspec::bindings
