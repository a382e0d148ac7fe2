#include "check/report.h"

#include "base/text.h"

namespace tensorspec::check {

bool Report::is_new(std::string_view span, std::string_view what) {
  return seen_.insert(cat(reinterpret_cast<uintptr_t>(span.data()), " ", span.size(), what)).second;
}

void Report::add(TypedValue value) {
  if (is_new(value.name, cat(name_of(value.dtype), to_string(value.shape))))
    values.push_back(std::move(value));
}

void Report::add(Broadcast broadcast) {
  const std::string operands =
      join(broadcast.operands, "", [](const Shape& shape) { return to_string(shape); });
  if (is_new(broadcast.span, operands)) broadcasts.push_back(std::move(broadcast));
}

void Report::add(Diagnostic diagnostic) {
  if (is_new(diagnostic.span, diagnostic.code)) diagnostics.push_back(std::move(diagnostic));
}

void Report::add(Note note) {
  constexpr size_t kMaxNotes = 1000;
  if (notes.size() < kMaxNotes && is_new(note.span, note.code)) notes.push_back(std::move(note));
}

}  // namespace tensorspec::check
