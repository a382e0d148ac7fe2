#include "check/report.h"

#include "base/text.h"

namespace tensorspec::check {

bool Report::is_new(std::string_view span, std::string_view what) {
  return seen_.insert(cat(reinterpret_cast<uintptr_t>(span.data()), " ", span.size(), what)).second;
}

bool Report::is_users(std::string_view span) const {
  return std::less_equal()(source.data(), span.data()) &&
         std::less_equal()(span.data(), source.data() + source.size());
}

void Report::add(TypedValue value) {
  if (is_new(value.name, cat(name_of(value.dtype), to_string(value.shape))))
    values.push_back(std::move(value));
}

void Report::add(Diagnostic diagnostic) {
  if (!is_new(diagnostic.span, diagnostic.code)) return;
  const auto is_elsewhere = [&](const auto& each) { return !is_users(each.span); };
  std::erase_if(diagnostic.labels, is_elsewhere);
  std::erase_if(diagnostic.fixes, is_elsewhere);
  diagnostics.push_back(std::move(diagnostic));
}

void Report::add(Note note) {
  constexpr size_t kMaxNotes = 1000;
  if (notes.size() < kMaxNotes && is_new(note.span, note.code)) notes.push_back(std::move(note));
}

}  // namespace tensorspec::check
