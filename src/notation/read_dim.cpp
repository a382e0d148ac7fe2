#include "notation/read_dim.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

// Keeps the search for shapes in a message linear: each bracket starts a new attempt.
constexpr int kMaxParentheses = 8;

bool means_unknown(std::string_view word) {
  return is_one_of(word,
                   "? ?? _ -1 -1L None none NONE null Null NULL nil undefined unknown dynamic");
}

// "1_000" and Python 2's "5L" too. It stops counting once past kMaxSize.
std::optional<int64_t> as_integer(std::string_view text) {
  strip_suffix(text, "L");
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  int64_t value = 0;
  for (const char c : text) {
    if (!is_digit(c) && c != '_') return std::nullopt;
    if (c != '_' && value <= kMaxSize) value = value * 10 + (c - '0');
  }
  return value;
}

bool skip_formula(Reader& reader, int depth);

bool skip_operand(Reader& reader, int depth) {
  reader.eat("-");
  const size_t start = reader.position();
  if (reader.peek() == '?') {
    reader.advance(reader.peek(1) == '?' ? 2 : 1);
    return true;
  }
  const std::string_view word = reader.read_word();
  if (!word.empty() && is_digit(word.front()) && !as_integer(word)) {
    reader.move_to(start);
    if (!word.contains('.')) return reader.expected("a whole number or a name");
    return reader.refuse(ErrorCode::kInvalidShape, "a size must be a whole number");
  }
  const bool is_call = is_one_of(upper_case(word), "FLOORDIV CEILDIV MOD MAX MIN FLOOR CEILING");
  if (reader.peek() != '(' || (!word.empty() && !is_call) || depth == kMaxParentheses) {
    return !word.empty() || reader.expected("a size");
  }
  do {
    reader.advance();
    if (!skip_formula(reader, depth + 1)) return false;
  } while (is_call && reader.next() == ',');
  return reader.expect(")", "\")\"");
}

bool skip_formula(Reader& reader, int depth) {
  while (skip_operand(reader, depth)) {
    const size_t end = reader.position();
    const bool space_before = reader.skip_spaces();
    const char sign = reader.peek();
    const size_t length = (sign == '/' || sign == '*') && reader.peek(1) == sign ? 2 : 1;
    // In NumPy's "[1 -1 3]", the minus starts the next size.
    const bool starts_size = space_before && !is_space(reader.peek(length)) && sign != '+';
    if (!std::string_view("+-*/%^").contains(sign) || starts_size) {
      reader.move_to(end);
      return true;
    }
    reader.advance(length);
    reader.skip_spaces();
  }
  return false;
}

// A name here ends at an `x` that comes before a digit, a capital or `?`.
bool skip_factor(Reader& reader) {
  const size_t start = reader.position();
  if (reader.eat("?") || reader.eat("-1")) return true;
  if (is_digit(reader.peek())) {
    while (is_digit(reader.peek())) reader.advance();
    return true;
  }
  for (; is_name_part(reader.peek()) && is_ascii(reader.peek()); reader.advance()) {
    if (reader.peek() != 'x') continue;
    const char after = reader.peek(1);
    if (is_digit(after) || is_upper(after) || after == '?') break;
    return reader.expected("commas between the sizes, as this x may be part of a name");
  }
  return reader.position() > start || reader.expected("a size");
}

bool interpret(Reader& reader, size_t start, std::string_view text, Dim& dim) {
  const std::string_view word = trim(text);
  const auto size = as_integer(word);
  // "1,024" is more likely a thousand than the sizes 1 and 24.
  const bool is_padded = size && word.size() > 1 && word[0] == '0' && is_digit(word[1]);
  if (size && *size <= kMaxSize && !is_padded) {
    dim = Dim(*size);
  } else if (means_unknown(word) || word.empty()) {
    dim = Dim();
  } else if (is_valid_name(text)) {
    dim = Dim(text);
  } else {
    reader.move_to(start);
    if (is_padded) return reader.expected("a size with no leading zero or thousands separator");
    if (size) return reader.refuse(ErrorCode::kLimitExceeded, "a size is at most 2^53 - 1");
    if (word[0] != '-') return reader.expected("a size");
    return reader.refuse(ErrorCode::kInvalidShape, "a size cannot be negative; ? means unknown");
  }
  return true;
}

bool read_bare_dim(Reader& reader, Dim& dim, bool in_tight_product) {
  reader.skip_spaces();
  const size_t start = reader.position();
  std::string_view text;
  if (is_quote(reader.peek()))
    return reader.read_string(text) && interpret(reader, start, text, dim);
  if (!(in_tight_product ? skip_factor(reader) : skip_formula(reader, 0))) return false;
  text = reader.since(start);
  const bool is_dtype = is_digit(text.back()) && find_by_name(text);
  if (is_dtype || (text.contains('?') && !means_unknown(text))) {
    reader.move_to(start);
    return reader.expected("a size");
  }
  return interpret(reader, start, text, dim);
}

}  // namespace

bool read_dim(Reader& reader, Dim& dim, bool in_tight_product) {
  if (reader.eat("Dimension(") || reader.eat("np.int64(") || reader.eat("np.int32(")) {
    return read_bare_dim(reader, dim, false) && reader.expect(")", "\")\"");
  }
  if (!read_bare_dim(reader, dim, in_tight_product)) return false;
  // A label: "rows=3".
  if (!dim.named() || reader.peek() != '=' || !is_digit(reader.peek(1))) return true;
  if (is_one_of(dim.name(), "shape size dims")) return reader.expected("a size");
  reader.advance();
  return read_bare_dim(reader, dim, false);
}

bool is_valid_name(std::string_view name) {
  name = trim(name);
  const auto is_letter = [](char c) { return is_name_start(c) && c != '_'; };
  return std::ranges::any_of(name, is_letter) && !as_integer(name) && !means_unknown(name) &&
         !is_one_of(name, "NaN nan inf Infinity True true False false");
}

}  // namespace tensorspec
