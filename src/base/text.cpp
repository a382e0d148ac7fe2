#include "base/text.h"

#include <algorithm>

#include "base/utf8.h"

namespace tensorspec {
namespace {

void append_digits(std::string& out, uint64_t magnitude) {
  if (magnitude >= 10) append_digits(out, magnitude / 10);
  out += static_cast<char>('0' + magnitude % 10);
}

}  // namespace

Piece::Piece(const char* text) : text_(text) {}
Piece::Piece(const std::string& text) : text_(text) {}

void Piece::append_to(std::string& out) const {
  if (!is_number_) {
    out += text_;
    return;
  }
  const auto bits = static_cast<uint64_t>(number_);
  if (number_ < 0) out += '-';
  append_digits(out, number_ < 0 ? 0 - bits : bits);
}

std::string concatenate(std::initializer_list<Piece> pieces) {
  std::string out;
  for (const Piece& piece : pieces) piece.append_to(out);
  return out;
}

std::string count_of(int64_t count, std::string_view noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

std::string quoted(std::string_view text) {
  size_t end = 60;
  if (text.size() <= end) return string_literal(text);
  while (end > 0 && is_continuation(text[end])) --end;
  return string_literal(cat(text.substr(0, end), "…"));
}

std::string string_literal(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '\n') {
      out += "\\n";
    } else if (is_ascii(c) && c < ' ') {
      out += c < 16 ? "\\u000" : "\\u001";
      out += "0123456789abcdef"[c & 15];
    } else {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
  }
  out += '"';
  return out;
}

std::string upper_case(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = to_upper(c);
  return out;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(words.size(), word.size() + 1));
  return word;
}

bool is_one_of(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

}  // namespace tensorspec
