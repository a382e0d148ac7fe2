// The input is a project of one file or several, as MemoryHost reads it.

#include <algorithm>

#include "../memory_host.h"
#include "base/limits.h"
#include "fuzzing.h"

namespace tensorspec::check {
namespace {

void require_placed(Span span) {
  require(span.is_in_project() && span.file()->span().holds(span), "a span lies in the project");
}

void require_sound(const FileFindings& file) {
  require(file.untyped.size() <= file.tensor_lines, "no more lines are untyped than there are");
  require(!file.is_complete || file.untyped.empty(), "complete means all lines");
  for (const auto& value : file.values) {
    require_placed(value.span);
    require(
        !value.shape || (value.shape->size() <= kMaxRank && !to_string(value.shape).contains('/')),
        "a shape is one that users may get");
  }
  for (const auto& [span, sightings] : file.sightings.by_span) require_placed(span);
  for (const auto& broadcast : file.broadcasts) require_placed(broadcast.span);
  for (const auto& layer : file.layers) require_placed(layer.span);
  for (const auto& note : file.notes) {
    require_placed(note.span);
    require(!note.message.empty() && note.kind < Loss::kFault, "a note says something");
    for (const auto& fix : note.fixes) require_placed(fix.span);
  }
  for (const auto& diagnostic : file.diagnostics) {
    require(diagnostic.span.file() == file.file, "a finding is listed under its file");
    require_placed(diagnostic.span);
    for (const auto& label : diagnostic.labels) require_placed(label.span);
    for (const auto& fix : diagnostic.fixes) require_placed(fix.span);
    std::ranges::for_each(diagnostic.calls, require_placed);
    const std::string& message = diagnostic.message;
    require(as_text(reinterpret_cast<const uint8_t*>(message.data()), message.size()) == message,
            "a message is UTF-8");
  }
}

}  // namespace
}  // namespace tensorspec::check

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tensorspec::check;  // NOLINT(google-build-using-namespace)
  MemoryHost host(tensorspec::as_text(data, size));
  const bool stands_alone = host.files.size() == 1;
  Project project(host,
                  {std::string(stands_alone ? "" : MemoryHost::kRoot), {"/project/site-packages"}});
  if (size % 2 == 1) project.focus = {.watched = "/project/main.py"};
  for (const auto& [path, text] : host.files) {
    const File* entry = path.ends_with(".py") ? project.workspace.file_at(path) : nullptr;
    if (entry != nullptr && entry->span().is_in_project()) project.check(*entry);
  }
  while (const File* entry = project.next_with_idle_models()) project.check(*entry);
  std::ranges::for_each(project.findings(), require_sound);
  return 0;
}
