#include <algorithm>

#include "base/limits.h"
#include "check/check.h"
#include "fuzzing.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tensorspec;  // NOLINT(google-build-using-namespace)
  const std::string source = as_text(data, size);
  const auto require_within = [&](std::string_view span) {
    require(
        span.data() >= source.data() && span.data() + span.size() <= source.data() + source.size(),
        "a span lies in the source");
  };
  const check::Report report = check::check_program(source);
  for (const auto& value : report.values) {
    require_within(value.name);
    require(
        !value.shape || (value.shape->size() <= kMaxRank && !to_string(value.shape).contains('/')),
        "a shape is one that users may get");
  }
  for (const auto& broadcast : report.broadcasts) require_within(broadcast.span);
  for (const auto& layer : report.layers) require_within(layer.span);
  for (const auto& note : report.notes) {
    require_within(note.span);
    for (const auto& fix : note.fixes) require_within(fix.span);
  }
  for (const auto& diagnostic : report.diagnostics) {
    require_within(diagnostic.span);
    for (const auto& label : diagnostic.labels) require_within(label.span);
    for (const auto& fix : diagnostic.fixes) require_within(fix.span);
    std::ranges::for_each(diagnostic.calls, require_within);
    const std::string& message = diagnostic.message;
    require(as_text(reinterpret_cast<const uint8_t*>(message.data()), message.size()) == message,
            "a message is UTF-8");
  }
  return 0;
}
