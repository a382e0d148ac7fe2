#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tensorspec {

// What pasted punctuation stands for: "，" is ",", and a no-break space is a space.
char32_t fold(char32_t code);

// A string literal that `Reader::read_string` reads back exactly, folding notwithstanding.
std::string unfoldable_literal(std::string_view text);

Status check_text_length(std::string_view text);

// A cursor over folded text without colour codes, for the parsers that try one form after another.
// A failure is only noted, so that trying is cheap; `error` reports the one that got furthest. What
// is read borrows from the reader.
class Reader {
 public:
  explicit Reader(std::string_view pasted);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  [[nodiscard]] size_t position() const { return position_; }
  void move_to(size_t position) { position_ = position; }
  void advance(size_t count = 1) { position_ += count; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }
  [[nodiscard]] std::string_view since(size_t start) const;
  // '\0' past the end.
  [[nodiscard]] char peek(size_t ahead = 0) const;
  [[nodiscard]] char previous() const { return position_ == 0 ? '\0' : text_[position_ - 1]; }

  // Drops spaces and closing punctuation from both ends, and quotes around the whole.
  void unwrap();

  // Says whether there were any.
  bool skip_spaces();
  // These four skip spaces first.
  char next();
  bool at_end();
  bool eat(std::string_view symbol);
  bool expect(std::string_view symbol, const char* description);

  // Letters, digits and underscores, with dots inside: "tf.float32". Empty if there is none.
  std::string_view read_word();
  // From the opening quote. The first leaves escapes as they are written.
  bool skip_string(std::string_view& contents);
  bool read_string(std::string_view& contents);

  // Note that `what` was expected here, or that what is here is wrong in itself. Both give false.
  bool expected(const char* what);
  bool refuse(ErrorCode code, const char* problem);

  // "Cannot read <subject>: expected … at position …".
  [[nodiscard]] Failure error(std::string_view subject) const;

 private:
  std::string folded_;
  // Holds the strings that had escapes. It is sized once, so views stay valid.
  std::vector<char> unescaped_;
  std::string_view text_;
  size_t position_ = 0;

  const char* problem_ = "more";
  size_t problem_position_ = 0;
  std::optional<ErrorCode> refusal_;
};

constexpr bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

}  // namespace tensorspec
