#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tensorspec::python {

struct Token {
  enum class Kind : uint8_t {
    kName,
    kKeyword,
    kNumber,
    kString,
    kSymbol,
    // A notebook's `%magic` or `!command`, to the end of its line.
    kNotebookLine,
    kUnclosedString,
    kStray,
    kEnd,
  };
  using enum Kind;

  Kind kind;
  // It is the first on its line, and no backslash joins that to the line before.
  bool starts_line;
  // Of its line.
  uint32_t indent;
  std::string_view text;

  [[nodiscard]] bool is(std::string_view spelling) const {
    return text.size() == spelling.size() && !text.empty() && text[0] == spelling[0] &&
           text == spelling;
  }
};

// The last is kEnd. There are no tokens for line ends or indents: the parser knows better when
// those matter, which lets it recover from a bracket that is never closed.
std::vector<Token> tokenize(std::string_view source);

// Each runs from its "#" to the end of its line.
std::vector<std::string_view> comments_in(std::string_view source);

// From the "{" of an f-string's field, the length of its expression.
size_t field_expression_length(std::string_view field);

}  // namespace tensorspec::python
