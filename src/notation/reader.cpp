#include "notation/reader.h"

#include <algorithm>

#include "base/limits.h"
#include "base/terminal.h"
#include "base/text.h"
#include "base/utf8.h"

namespace tensorspec {
namespace {

char32_t take_digits(std::string_view& text, int base, int most) {
  char32_t value = 0;
  for (; most > 0 && !text.empty() && digit_value(text.front()) < base; --most) {
    value = value * base + digit_value(text.front());
    text.remove_prefix(1);
  }
  return value;
}

// The escapes of JSON, Python and text protos. `text` starts after the backslash.
void unescape(std::string_view& text, std::string& out) {
  if (strip_prefix(text, "u")) return append_code_point(out, take_digits(text, 16, 4));
  if (strip_prefix(text, "x")) return out.push_back(static_cast<char>(take_digits(text, 16, 2)));
  if (is_digit(text.front())) return out.push_back(static_cast<char>(take_digits(text, 8, 3)));
  const size_t control = std::string_view("abtnvfr").find(text.front());
  out += control == std::string_view::npos ? text.front() : static_cast<char>('\a' + control);
  text.remove_prefix(1);
}

bool is_utf8(std::string_view text) {
  std::string again;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = take_code_point(rest);
    if ((code >= 0xD800 && code < 0xE000) || code > 0x10FFFF) return false;
    append_code_point(again, code);
  }
  return again == text;
}

}  // namespace

char32_t fold(char32_t code) {
  if (code < 0x80) return code;
  if (code >= U'！' && code <= U'～') return code - U'！' + '!';
  if (is_unicode_blank(code)) return ' ';
  constexpr std::u16string_view kPasted = u"‘’“”„−–—‑、。【】⟨⟩〈〉∗✕✖⨯";
  constexpr std::u16string_view kMeant = u"''\"\"\"----,.[]<><>*×××";
  for (size_t i = 0; i < kPasted.size(); ++i) {
    if (static_cast<char32_t>(kPasted[i]) == code) return kMeant[i];
  }
  return code;
}

std::string unfoldable_literal(std::string_view text) {
  const std::string literal = string_literal(text);
  std::string out;
  for (std::string_view rest = literal; !rest.empty();) {
    const char32_t code = take_code_point(rest);
    if (fold(code) == code) {
      append_code_point(out, code);
      continue;
    }
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789abcdef"[(code >> shift) & 15];
  }
  return out;
}

Status check_text_length(std::string_view text) {
  if (text.size() <= kMaxTextLength) return {};
  return fail(ErrorCode::kLimitExceeded, "The text is over the limit of 1 MB.");
}

// Folding swaps one UTF-16 unit for another, so positions match the text as a terminal shows it.
Reader::Reader(std::string_view pasted) {
  // Without a real ESC, what looks like a colour code may be part of a quoted name.
  const std::string plain = pasted.contains('\x1b') ? without_escapes(pasted) : cat(pasted);
  std::string_view raw = plain;
  while (!raw.empty()) append_code_point(folded_, fold(take_code_point(raw)));
  text_ = folded_;
}

Reader::~Reader() = default;

std::string_view Reader::since(size_t start) const {
  return text_.substr(start, position_ - start);
}

char Reader::peek(size_t ahead) const {
  return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
}

void Reader::unwrap() {
  skip_spaces();
  std::string_view inner = trim(rest());
  if (!inner.ends_with("..") && !strip_suffix(inner, ".")) strip_suffix(inner, ";");
  if (!inner.empty() && is_quote(inner.front()) &&
      inner.find(inner.front(), 1) == inner.size() - 1) {
    inner = inner.substr(1, inner.size() - 2);
    ++position_;
  }
  text_ = text_.substr(0, position_ + inner.size());
}

bool Reader::skip_spaces() {
  const size_t start = position_;
  while (is_space(peek())) ++position_;
  return position_ != start;
}

char Reader::next() {
  skip_spaces();
  return peek();
}

bool Reader::at_end() {
  skip_spaces();
  return position_ >= text_.size();
}

bool Reader::eat(std::string_view symbol) {
  skip_spaces();
  if (!rest().starts_with(symbol)) return false;
  position_ += symbol.size();
  return true;
}

bool Reader::expect(std::string_view symbol, const char* description) {
  return eat(symbol) || expected(description);
}

std::string_view Reader::read_word() {
  const size_t start = position_;
  for (std::string_view ahead = rest(); !ahead.empty(); position_ = text_.size() - ahead.size()) {
    if (position_ > start) strip_prefix(ahead, ".");
    if (ahead.empty() || !is_word_character(take_code_point(ahead))) break;
  }
  return since(start);
}

bool Reader::skip_string(std::string_view& contents) {
  const char quote = peek();
  const size_t start = ++position_;
  while (position_ < text_.size() && peek() != quote) position_ += peek() == '\\' ? 2 : 1;
  position_ = std::min(position_, text_.size());
  if (position_ == text_.size()) return expected("a closing quote");
  contents = since(start);
  ++position_;
  return true;
}

bool Reader::read_string(std::string_view& contents) {
  const size_t start = position_;
  if (!skip_string(contents)) return false;
  if (!contents.contains('\\')) return true;
  std::string out;
  for (std::string_view rest = contents; !rest.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    c == '\\' ? unescape(rest, out) : out.push_back(c);
  }
  if (!is_utf8(out)) {
    move_to(start);
    return refuse(ErrorCode::kSyntax, "the escapes do not spell UTF-8 text");
  }
  // Text only shrinks, so each string has room at its own position.
  unescaped_.resize(folded_.size());
  std::ranges::copy(out, &unescaped_[start]);
  contents = {&unescaped_[start], out.size()};
  return true;
}

bool Reader::expected(const char* what) {
  if (!refusal_ && (position_ > problem_position_ || problem_position_ == 0)) {
    problem_ = what;
    problem_position_ = position_;
  }
  return false;
}

bool Reader::refuse(ErrorCode code, const char* problem) {
  if (!refusal_) {
    refusal_ = code;
    problem_ = problem;
    problem_position_ = position_;
  }
  return false;
}

Failure Reader::error(std::string_view subject) const {
  const std::string_view ahead = trim(text_.substr(problem_position_));
  const std::string found =
      ahead.empty() ? "the end of the text" : quoted(ahead.substr(0, ahead.find('\n')));
  return fail(
      refusal_.value_or(ErrorCode::kSyntax),
      cat("Cannot read ", subject, position_in(text_, problem_position_), ": ",
          refusal_ ? "" : "expected ", problem_, refusal_ ? "; at " : ", but found ", found, "."));
}

}  // namespace tensorspec
