#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tensorspec::check {

// Every piece of text here is a view into the source, so it is its own span.
struct Token {
  enum class Kind : uint8_t { kName, kKeyword, kNumber, kString, kSymbol, kInvalid, kEnd };

  Kind kind;
  std::string_view text;
  bool starts_line;
  // Of the line that it is on.
  uint32_t indent;

  [[nodiscard]] bool is(std::string_view spelling) const {
    return text.size() == spelling.size() && text[0] == spelling[0] && text == spelling;
  }
};

// Python's tokens, without comments and line breaks. The last is kEnd.
std::vector<Token> tokenize(std::string_view source);

// From the start of one view into the source to the end of another.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<size_t>(last.data() - first.data()) + last.size()};
}

}  // namespace tensorspec::check
