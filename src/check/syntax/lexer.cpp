#include "check/syntax/lexer.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"

namespace tensorspec::check {
namespace {

using Kind = Token::Kind;

bool is_keyword(std::string_view word) {
  static constexpr auto kKeywords = std::to_array<std::string_view>(
      {"and",    "as",    "assert", "async", "await",  "break",   "class",    "continue",
       "def",    "del",   "elif",   "else",  "except", "finally", "for",      "from",
       "global", "if",    "import", "in",    "is",     "lambda",  "nonlocal", "not",
       "or",     "raise", "return", "try",   "while",  "with",    "yield"});
  return word.size() > 1 && std::ranges::any_of(kKeywords, [&](std::string_view keyword) {
           return keyword[0] == word[0] && keyword == word;
         });
}

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

// Removes the next character if `test` accepts it.
template <class Test>
bool take_if(std::string_view& text, Test test) {
  std::string_view rest = text;
  if (text.empty() || !test(take_code_point(rest))) return false;
  text = rest;
  return true;
}

bool is_blank(char32_t code) {
  return code == ' ' || code == '\t' || code == '\f' || is_unicode_blank(code);
}

void skip_number(std::string_view& text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  for (char last = '\0'; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    const bool is_exponent_sign = (c == '-' || c == '+') && to_lower(last) == 'e' && !is_hex;
    if (!(is_name_part(c) && is_ascii(c)) && c != '.' && !is_exponent_sign) return;
    last = c;
  }
}

Kind skip_string(std::string_view& text) {
  const bool is_long = text.starts_with("'''") || text.starts_with(R"(""")");
  const std::string_view quote = text.substr(0, is_long ? 3 : 1);
  text.remove_prefix(quote.size());
  while (!strip_prefix(text, quote)) {
    if (text.empty() || (!is_long && is_line_break(text.front()))) return Kind::kInvalid;
    text.remove_prefix(std::min<size_t>(text.size(), text.front() == '\\' ? 2 : 1));
  }
  return Kind::kString;
}

Kind skip_token(std::string_view& text) {
  const char c = text.front();
  if (is_digit(c) || (c == '.' && text.size() > 1 && is_digit(text[1]))) {
    skip_number(text);
    return Kind::kNumber;
  }
  if (c == '"' || c == '\'') return skip_string(text);
  const std::string_view start = text;
  while (take_if(text, is_word_character)) {
  }
  const std::string_view word = start.substr(0, start.size() - text.size());
  // What an f-string holds has no bearing on types.
  if (word == "f" && (text.starts_with('"') || text.starts_with('\''))) return skip_string(text);
  if (!word.empty()) return is_keyword(word) ? Kind::kKeyword : Kind::kName;
  if (strip_prefix(text, "...")) return Kind::kSymbol;
  if (!std::string_view("+-*/%@&|^~<>=!()[]{},:;.?").contains(c)) {
    take_code_point(text);
    return Kind::kInvalid;
  }
  const bool is_doubled = std::string_view("*/<>").contains(c) && text.size() > 1 && text[1] == c;
  text.remove_prefix(is_doubled ? 2 : 1);
  if (std::string_view("+-*/%@&|^<>=!").contains(c)) strip_prefix(text, "=");
  return Kind::kSymbol;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool starts_line = true;
  uint32_t indent = 0;
  strip_prefix(source, "\xEF\xBB\xBF");
  while (!source.empty()) {
    if (take_if(source, is_blank)) {
      if (starts_line) ++indent;
    } else if (is_line_break(source.front())) {
      source.remove_prefix(1);
      starts_line = true;
      indent = 0;
    } else if (source.front() == '#') {
      source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
    } else if (!strip_prefix(source, "\\\n") && !strip_prefix(source, "\\\r\n")) {
      const std::string_view start = source;
      const Kind kind = skip_token(source);
      tokens.push_back({kind, start.substr(0, start.size() - source.size()), starts_line, indent});
      starts_line = false;
    }
  }
  tokens.push_back({Kind::kEnd, source, true, 0});
  return tokens;
}

}  // namespace tensorspec::check
