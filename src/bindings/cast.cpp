#include <emscripten/bind.h>

#include "bindings/scratch.h"
#include "bindings/staging.h"
#include "cast/converter.h"
#include "cast/overflow.h"
#include "cast/summation.h"

namespace tensorspec::bindings {
namespace {

static_assert(Summation::kChunk * sizeof(double) <= kStagingBytes);

// The slack also keeps the two from being a whole number of pages apart, which is slow.
alignas(64) std::array<std::byte, kStagingBytes + kBufferSlack> input;
alignas(64) std::array<std::byte, kStagingBytes + kBufferSlack> output;

Status staging_addresses(Arguments& /*arguments*/, Answer& answer) {
  answer.add(reinterpret_cast<intptr_t>(input.data()));
  answer.add(reinterpret_cast<intptr_t>(output.data()));
  return {};
}

// Setting a worker up may fill a table, and programs take turns among a few, so the last few stay.
template <class Worker, class Key>
Worker& recent(const Key& key) {
  constexpr size_t kKept = 16;
  static std::array<std::optional<Key>, kKept> keys;
  static std::array<std::optional<Worker>, kKept> workers;
  static size_t oldest = 0;
  for (size_t slot = 0; slot < kKept; ++slot) {
    if (keys[slot] == key) return *workers[slot];
  }
  const size_t slot = std::exchange(oldest, (oldest + 1) % kKept);
  keys[slot] = key;
  return workers[slot].emplace(key);
}

Storage read_storage(Arguments& arguments) {
  const size_t id = arguments.count();
  const auto type = static_cast<DType>(id % kPackedOffset);
  return id < kPackedOffset ? Storage(type) : Storage::packed(type);
}

// Both of these take a cast, then a number of elements.
Cast read_cast(Arguments& arguments) {
  return {read_storage(arguments), read_storage(arguments), arguments.flag()};
}

Status convert_chunk(Arguments& arguments, Answer& /*answer*/) {
  const Converter& converter = recent<Converter>(read_cast(arguments));
  converter.convert(input.data(), output.data(), arguments.count());
  return {};
}

Status find_overflow(Arguments& arguments, Answer& answer) {
  const OverflowFinder& finder = recent<OverflowFinder>(read_cast(arguments));
  answer.add(static_cast<int64_t>(finder.find(input.data(), arguments.count())));
  return {};
}

Summation* summation = nullptr;

Status step_sum(Arguments& /*arguments*/, Answer& answer) {
  const Summation::Step step = summation->next(input.data(), output.data());
  answer.add(std::to_underlying(step.action));
  answer.add(step.offset);
  answer.add(static_cast<int64_t>(step.count));
  return {};
}

// A dtype and the runs of the input. It answers with the first step.
Status start_sum(Arguments& arguments, Answer& answer) {
  summation = &recent<Summation>(arguments.dtype());
  std::array<Run, kMaxRank> runs;
  size_t count = 0;
  while (!arguments.at_end()) runs[count++] = {arguments.integer(), arguments.flag()};
  summation->start(std::span(runs).first(count));
  return step_sum(arguments, answer);
}

}  // namespace

EMSCRIPTEN_BINDINGS(cast) {
  emscripten::function("stagingAddresses", answering<staging_addresses>);
  emscripten::function("convertChunk", answering<convert_chunk>);
  emscripten::function("findOverflow", answering<find_overflow>);
  emscripten::function("startSum", answering<start_sum>);
  emscripten::function("stepSum", answering<step_sum>);
}

}  // namespace tensorspec::bindings
