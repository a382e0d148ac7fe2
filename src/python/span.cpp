#include "python/span.h"

#include "python/file.h"

namespace tensorspec::python {

bool Span::is_in_project() const { return file_ != nullptr && file_->origin() == Origin::kProject; }

size_t Span::start() const { return text_.data() - file_->text().data(); }

size_t Span::line() const { return file_->line_at(start()); }

Span Span::through(const Span& other) const {
  if (file_ == nullptr || other.file_ != file_ || other.end() < end()) return *this;
  return {*file_, file_->text().substr(start(), other.end() - start())};
}

bool Span::holds(const Span& other) const {
  return file_ != nullptr && other.file_ == file_ && start() <= other.start() &&
         other.end() <= end();
}

}  // namespace tensorspec::python
