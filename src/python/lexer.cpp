#include "python/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"

namespace tensorspec::python {
namespace {

constexpr size_t kUnclosed = std::string_view::npos;

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
     "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
     "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
     "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});

// Longest first.
constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==",
     "!=",  "->",  ":=",  "+=",  "-=",  "*=", "/=", "%=", "@=", "&=", "|=", "^="});

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_string_quote(char c) { return c == '"' || c == '\''; }

bool is_keyword(std::string_view word) {
  return word.size() > 1 && std::ranges::any_of(kKeywords, [&](std::string_view keyword) {
           return keyword[0] == word[0] && keyword == word;
         });
}

// Python also takes the letters that lie among symbols, such as µ, ℓ and the full-width ones.
bool is_identifier_part(char32_t code) {
  const auto is_in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  return is_word_character(code) || code == U'ª' || code == U'µ' || code == U'·' || code == U'º' ||
         is_in(U'ₐ', U'ₜ') || is_in(U'ℊ', U'ℓ') || is_in(U'Ⅰ', U'ↂ') || is_in(U'Ａ', U'Ｚ') ||
         is_in(U'ａ', U'ｚ') || is_in(U'０', U'９') || is_in(U'ｦ', U'ﾟ') || is_in(U'々', U'〇') ||
         std::u32string_view(U"ⁱⁿℂℇℕℙℚℛℜℝℤ\u2126\u212A\u212Bℬℯℰℱℳℵ＿").contains(code);
}

// The length of "rb" in rb"…", or npos if no string starts here.
size_t prefix_length(std::string_view text) {
  size_t length = 0;
  while (length < 2 && length < text.size() &&
         std::string_view("rbfu").contains(to_lower(text[length])))
    ++length;
  return length < text.size() && is_string_quote(text[length]) ? length : kUnclosed;
}

size_t string_length(std::string_view text, int depth);

// Up to the "}" that closes an f-string's field, or the ":", "!" or "=" that ends its expression.
size_t expression_end(std::string_view text, size_t at, int depth) {
  for (int open = 0; at < text.size(); ++at) {
    const char c = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if (!is_name_part(text[at - 1]) ? prefix_length(text.substr(at)) != kUnclosed
                                    : is_string_quote(c)) {
      const size_t length = string_length(text.substr(at), depth + 1);
      if (length == kUnclosed) break;
      at += length - 1;
    } else if (c == '#') {
      at = std::min(text.find('\n', at), text.size());
    } else if (next == '=' && std::string_view("!=<>").contains(c)) {
      ++at;
    } else if (open == 0 && std::string_view("}:!=").contains(c)) {
      return at;
    } else {
      open += static_cast<int>(std::string_view("([{").contains(c)) -
              static_cast<int>(std::string_view(")]}").contains(c));
    }
  }
  return kUnclosed;
}

// The place of the "}" that closes the field at `at`. Its format may hold fields too.
size_t field_end(std::string_view text, size_t at, int depth) {
  at = depth < kMaxNesting ? expression_end(text, at + 1, depth) : kUnclosed;
  for (; at < text.size() && text[at] != '}'; ++at) {
    if (text[at] == '{') at = field_end(text, at, depth + 1);
    if (at == kUnclosed) break;
  }
  return at < text.size() ? at : kUnclosed;
}

size_t string_length(std::string_view text, int depth) {
  const size_t start = prefix_length(text);
  const std::string_view prefix = text.substr(0, start);
  const bool has_fields = prefix.find_first_of("fF") != kUnclosed;
  const bool is_raw = prefix.find_first_of("rR") != kUnclosed;
  const bool is_long = text.substr(start, 3) == std::string(3, text[start]);
  const std::string_view quote = text.substr(start, is_long ? 3 : 1);
  for (size_t at = start + quote.size(); at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest[0] == quote[0] && rest.starts_with(quote)) return at + quote.size();
    if (!is_long && is_line_end(rest[0])) break;
    if (has_fields && !is_raw && rest.starts_with("\\N{")) {
      at += 2;
    } else if (rest[0] == '\\') {
      at += rest.starts_with("\\\r\n") ? 2 : has_fields && rest.starts_with("\\{") ? 0 : 1;
    } else if (has_fields && rest[0] == '{') {
      at = rest.starts_with("{{") ? at + 1 : field_end(text, at, depth);
      if (at == kUnclosed) break;
    }
  }
  return kUnclosed;
}

// A notebook runs the statement after this as usual.
constexpr std::string_view kTimed = "%time ";

class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {
    tokens_.reserve(source.size() / 3 + 1);
  }

  std::vector<Token> run() {
    while (skip_blanks()) read_token();
    tokens_.push_back({Token::kEnd, true, 0, rest_});
    return std::move(tokens_);
  }

  // Once it has run.
  std::vector<std::string_view> comments;

 private:
  [[nodiscard]] size_t line_length() const {
    return std::ranges::find_if(rest_, is_line_end) - rest_.begin();
  }

  // The length of a space at the start, which may be one that came with pasting.
  [[nodiscard]] size_t blank_length() const {
    if (is_ascii(rest_[0])) return is_space(rest_[0]) ? 1 : 0;
    std::string_view after = rest_;
    return is_unicode_blank(take_code_point(after)) ? rest_.size() - after.size() : 0;
  }

  bool skip_blanks() {
    while (!rest_.empty()) {
      const char c = rest_[0];
      size_t length = blank_length();
      if (is_line_end(c)) {
        starts_line_ = true;
        indent_ = 0;
      } else if (length > 0 && starts_line_ && c != '\f' && !rest_.starts_with("\uFEFF")) {
        indent_ += c == '\t' ? 8 - indent_ % 8 : 1;
      } else if (starts_line_ && open_brackets_ == 0 && rest_.starts_with(kTimed)) {
        length = kTimed.size();
      } else if (c == '#') {
        length = comments.emplace_back(rest_.substr(0, line_length())).size();
      } else if (c == '\\' && rest_.size() > 1 && is_line_end(rest_[1])) {
        length = rest_.starts_with("\\\r\n") ? 3 : 2;
      }
      if (length == 0) return true;
      rest_.remove_prefix(length);
    }
    return false;
  }

  void take(Token::Kind kind, size_t length) {
    tokens_.push_back({kind, std::exchange(starts_line_, false), indent_, rest_.substr(0, length)});
    rest_.remove_prefix(length);
  }

  [[nodiscard]] size_t name_length() const {
    std::string_view after = rest_;
    for (std::string_view next = after; !after.empty(); after = next) {
      if (is_ascii(after[0]) ? !is_name_part(after[0]) : !is_identifier_part(take_code_point(next)))
        break;
      if (is_ascii(after[0])) next.remove_prefix(1);
    }
    return rest_.size() - after.size();
  }

  [[nodiscard]] size_t number_length() const {
    const auto at = [&](size_t index) {
      return index < rest_.size() ? to_lower(rest_[index]) : ' ';
    };
    size_t end = 0;
    const auto skip_digits = [&](int base) {
      while (digit_value(at(end)) < base || at(end) == '_') ++end;
    };
    if (at(0) == '0' && std::string_view("xob").contains(at(1)) &&
        digit_value(at(at(2) == '_' ? 3 : 2)) < 16) {
      end = 2;
      skip_digits(at(1) == 'x' ? 16 : 10);
      return end;
    }
    skip_digits(10);
    if (at(end) == '.') ++end;
    skip_digits(10);
    const size_t sign = at(end + 1) == '+' || at(end + 1) == '-' ? 1 : 0;
    if (at(end) == 'e' && is_digit(at(end + 1 + sign))) end += 1 + sign;
    skip_digits(10);
    return end + (at(end) == 'j' ? 1 : 0);
  }

  void read_symbol() {
    const char c = rest_[0];
    if (rest_.size() > 1 && std::string_view("=*/<>.").contains(rest_[1])) {
      for (const std::string_view symbol : kLongSymbols) {
        if (symbol[0] == c && rest_.starts_with(symbol)) return take(Token::kSymbol, symbol.size());
      }
    }
    if (c == '(' || c == '[' || c == '{') ++open_brackets_;
    if ((c == ')' || c == ']' || c == '}') && open_brackets_ > 0) --open_brackets_;
    if (std::string_view("()[]{},.=:;+-*/%@&|^~<>").contains(c)) return take(Token::kSymbol, 1);
    std::string_view after = rest_;
    take_code_point(after);
    take(Token::kStray, rest_.size() - after.size());
  }

  // `%magic` or `!command`, alone or after `name =`; or a request for help, as in `np.sum?`.
  [[nodiscard]] bool is_at_notebook_line() const {
    if (open_brackets_ > 0) return false;
    if (rest_[0] == '%' || rest_[0] == '!') return starts_line_ || tokens_.back().is("=");
    if (!starts_line_) return false;
    std::string_view after = rest_;
    while (!after.empty() && (is_name_part(after[0]) || after[0] == '.')) after.remove_prefix(1);
    return rest_[0] == '?' || (after.starts_with('?') &&
                               is_one_of(trim(after.substr(0, after.find('\n'))), {"?", "??"}));
  }

  // A backslash continues it on the next line.
  [[nodiscard]] size_t notebook_line_length() const {
    size_t end = 0;
    while (end < rest_.size() && !is_line_end(rest_[end]))
      end += rest_[end] != '\\' ? 1 : rest_.substr(end).starts_with("\\\r\n") ? 3 : 2;
    return std::min(end, rest_.size());
  }

  void read_token() {
    if (is_at_notebook_line()) return take(Token::kNotebookLine, notebook_line_length());
    if (is_digit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && is_digit(rest_[1])))
      return take(Token::kNumber, number_length());
    const size_t name = name_length();
    if (name <= 2 && name < rest_.size() && is_string_quote(rest_[name]) &&
        prefix_length(rest_) == name) {
      const size_t length = has_failed_far_ ? string_length(rest_.substr(0, line_length()), 0)
                                            : string_length(rest_, 0);
      // Each unclosed string could otherwise search the whole source for its end.
      has_failed_far_ = has_failed_far_ || (length == kUnclosed && ++unclosed_strings_ > 8);
      return length == kUnclosed ? take(Token::kUnclosedString, line_length())
                                 : take(Token::kString, length);
    }
    if (name == 0) return read_symbol();
    take(is_keyword(rest_.substr(0, name)) ? Token::kKeyword : Token::kName, name);
  }

  std::string_view rest_;
  std::vector<Token> tokens_;
  bool starts_line_ = true;
  uint32_t indent_ = 0;
  size_t open_brackets_ = 0;
  int unclosed_strings_ = 0;
  bool has_failed_far_ = false;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) { return Lexer(source).run(); }

std::vector<std::string_view> comments_in(std::string_view source) {
  Lexer lexer(source);
  lexer.run();
  return std::move(lexer.comments);
}

size_t field_expression_length(std::string_view field) {
  return std::min(expression_end(field, 1, 0), field.size()) - 1;
}

}  // namespace tensorspec::python
