#include "base/text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/utf8.h"

namespace tensorspec {

Piece::Piece(const std::string& text) : Piece(std::string_view(text)) {}

char* Piece::write(char* out) const {
  if (length_ != kIsNumber) return std::copy_n(text_, length_, out);
  if (number_ < 0) *out++ = '-';
  const auto bits = static_cast<uint64_t>(number_);
  char* const first = out;
  for (uint64_t rest = number_ < 0 ? 0 - bits : bits; rest > 0 || out == first; rest /= 10) {
    *out++ = static_cast<char>('0' + rest % 10);
  }
  std::reverse(first, out);
  return out;
}

size_t Piece::longest() const {
  if (length_ != kIsNumber) return length_;
  return number_ >= 0 && number_ < 10000 ? 4 : 20;
}

std::string concatenate(std::initializer_list<Piece> pieces) {
  size_t room = 0;
  for (const Piece& piece : pieces) room += piece.longest();
  std::string out;
  out.resize_and_overwrite(room, [&](char* start, size_t /*room*/) {
    char* end = start;
    for (const Piece& piece : pieces) end = piece.write(end);
    return end - start;
  });
  return out;
}

std::string count_of(int64_t count, std::string_view noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

std::string count_axes(int64_t count) { return cat(count, count == 1 ? " axis" : " axes"); }

std::string with_singulars(std::string message) {
  static constexpr auto kNouns = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"axes", "axis"},
      {"channels", "channel"},
      {"classes", "class"},
      {"counts", "count"},
      {"elements", "element"},
      {"features", "feature"},
      {"groups", "group"},
      {"heads", "head"},
      {"inputs", "input"},
      {"items", "item"},
      {"labels", "label"},
      {"outputs", "output"},
      {"rows", "row"},
      {"samples", "sample"},
      {"sizes", "size"},
      {"tensors", "tensor"},
      {"values", "value"},
  });
  constexpr std::string_view kOne = " 1 ";
  for (size_t at = message.find(kOne); at != std::string::npos; at = message.find(kOne, at + 1)) {
    const std::string_view before = std::string_view(message).substr(0, at);
    // The 1 may end a formula, as in "n + 1 rows", or lie in the user's code.
    if (before.ends_with('+') || before.ends_with('-') || std::ranges::count(before, '`') % 2 == 1)
      continue;
    const size_t noun = at + kOne.size();
    const size_t length = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", noun) - noun;
    for (const auto& [plural, singular] : kNouns) {
      if (std::string_view(message).substr(noun, length) == plural)
        message.replace(noun, length, singular);
    }
  }
  return message;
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

std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

bool is_one_of(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string listed(std::span<const std::string_view> words) {
  return join(words, ", ", [](std::string_view word) { return word; });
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
