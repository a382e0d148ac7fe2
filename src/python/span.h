#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace tensorspec::python {

class File;

// A range of one file. Where text is wanted, it reads as the source that it covers.
class Span {
 public:
  Span() = default;
  // `text` is a view into the file's text.
  Span(const File& file, std::string_view text) : file_(&file), text_(text) {}
  // Words that stand in a message for a value that no source spells out. They lie in no file.
  static Span words(std::string_view text) {
    Span span;
    span.text_ = text;
    return span;
  }

  [[nodiscard]] const File* file() const { return file_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  // NOLINTNEXTLINE(google-explicit-constructor): messages quote spans far more than they place
  // them.
  operator std::string_view() const { return text_; }
  [[nodiscard]] bool is_in_project() const;

  // These three need a file. Offsets are in bytes, and lines count from 1.
  [[nodiscard]] size_t start() const;
  [[nodiscard]] size_t end() const { return start() + text_.size(); }
  [[nodiscard]] size_t line() const;

  // Counted from its own start, as in `substr`.
  [[nodiscard]] Span part(size_t from, size_t length = std::string_view::npos) const {
    Span span = *this;
    span.text_ = text_.substr(from, length);
    return span;
  }
  // The empty range after it.
  [[nodiscard]] Span after() const { return part(text_.size()); }
  // From its start to the other's end, if that is later in the same file.
  [[nodiscard]] Span through(const Span& other) const;
  [[nodiscard]] bool holds(const Span& other) const;

  // The same place, and not only the same text.
  bool operator==(const Span& other) const {
    return text_.data() == other.text_.data() && text_.size() == other.text_.size();
  }

  struct Hash {
    size_t operator()(const Span& span) const {
      return std::hash<const char*>()(span.text_.data()) + span.text_.size();
    }
  };

 private:
  const File* file_ = nullptr;
  std::string_view text_;
};

}  // namespace tensorspec::python
