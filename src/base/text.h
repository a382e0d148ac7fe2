#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tensorspec {

// One argument of `cat`: text or an integer.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor): converting is the purpose of this class.
  Piece(std::string_view text) : text_(text.data()), length_(text.size()) {}
  Piece(const char* text) : Piece(std::string_view(text)) {}
  Piece(const std::string& text);
  template <std::integral T>
  Piece(T number) : number_(static_cast<int64_t>(number)), length_(kIsNumber) {}
  // NOLINTEND(google-explicit-constructor)
  Piece(char) = delete;

  // Writes at most `longest()` characters, and gives the end.
  char* write(char* out) const;
  [[nodiscard]] size_t longest() const;

 private:
  static constexpr size_t kIsNumber = std::string_view::npos;

  // Every message sets these for each of its pieces, so another field would add to every module.
  union {
    const char* text_;
    int64_t number_;
  };
  size_t length_;
};

std::string concatenate(std::initializer_list<Piece> pieces);

// cat("axis ", -1) is "axis -1". Streams and std::format would double the module's size.
template <class... Pieces>
[[gnu::always_inline]] inline std::string cat(const Pieces&... pieces) {
  return concatenate({Piece(pieces)...});
}

// join(sizes, ", ", describe) is "2, 3".
template <class Range, class Describe>
std::string join(const Range& items, std::string_view separator, Describe describe) {
  std::string out;
  std::string_view before;
  for (const auto& item : items) {
    out += before;
    out += describe(item);
    before = separator;
  }
  return out;
}

// "1 argument", "2 arguments".
std::string count_of(int64_t count, std::string_view noun);
std::string count_axes(int64_t count);
// For a message that was filled in from a pattern: "takes 1 channels" becomes "takes 1 channel".
std::string with_singulars(std::string message);

// A user's text for a message: in double quotes, and cut short if it is long.
std::string quoted(std::string_view text);

// Text as a JSON string literal.
std::string string_literal(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_name_start(char c) {
  return is_upper(c) || is_lower(c) || c == '_' || !is_ascii(c);
}
constexpr bool is_name_part(char c) { return is_name_start(c) || is_digit(c); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - ('a' - 'A')) : c; }

// A digit's value in bases up to 16, or 16 for any other character.
constexpr int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : 16;
}

std::string upper_case(std::string_view text);
std::string_view trim(std::string_view text);

// What lies between the separators, bar what is empty.
std::vector<std::string_view> parts_of(std::string_view text, char separator);

// A list written in place: `is_one_of(word, {"and", "or"})`.
using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, std::span<const std::string_view> words);
inline bool is_one_of(std::string_view word, Words words) {
  return is_one_of(word, std::span(words));
}

// "a, b, c".
std::string listed(std::span<const std::string_view> words);

// Remove the affix if it is there, and say whether it was.
bool strip_prefix(std::string_view& text, std::string_view prefix);
bool strip_suffix(std::string_view& text, std::string_view suffix);

}  // namespace tensorspec
