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
// `key` stands for what `describe` gives, and is not 0.
template <class Worker>
Worker& recent(uint32_t key, auto describe) {
  constexpr size_t kKept = 16;
  static std::array<uint32_t, kKept> keys;
  static std::array<std::optional<Worker>, kKept> workers;
  static size_t oldest = 0;
  for (size_t slot = 0; slot < kKept; ++slot) {
    if (keys[slot] == key) return *workers[slot];
  }
  const size_t slot = std::exchange(oldest, (oldest + 1) % kKept);
  keys[slot] = key;
  return workers[slot].emplace(describe());
}

Storage storage_of(size_t id) {
  const auto type = static_cast<DType>(id % kPackedOffset);
  return id < kPackedOffset ? Storage(type) : Storage::packed(type);
}

// Both of the calls below take a cast, then a number of elements.
template <class Worker>
const Worker& read_cast(Arguments& arguments) {
  const size_t from = arguments.count();
  const size_t to = arguments.count();
  const bool saturate = arguments.flag();
  return recent<Worker>(from << 16 | to << 8 | (saturate ? 2 : 1),
                        [&] { return Cast{storage_of(from), storage_of(to), saturate}; });
}

Status convert_chunk(Arguments& arguments, Answer& /*answer*/) {
  const auto& converter = read_cast<Converter>(arguments);
  converter.convert(input.data(), output.data(), arguments.count());
  return {};
}

Status find_overflow(Arguments& arguments, Answer& answer) {
  const auto& finder = read_cast<OverflowFinder>(arguments);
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
  const DType type = arguments.dtype();
  summation = &recent<Summation>(std::to_underlying(type) + 1, [&] { return type; });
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
