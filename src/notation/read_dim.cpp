#include "notation/read_dim.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "notation/formula.h"
#include "shape/names.h"

namespace tensorspec {
namespace {

bool means_unknown(std::string_view word) { return is_one_of(word, kWordsForUnknown); }

// False for text that would read as something else, such as "2", "None" or "?".
bool is_valid_name(std::string_view name) {
  name = trim(name);
  const auto is_letter = [](char c) { return is_name_start(c) && c != '_'; };
  return std::ranges::any_of(name, is_letter) && !as_integer(name) && !means_unknown(name) &&
         !is_one_of(name, kWordsForValues);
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
  if (!(in_tight_product ? skip_factor(reader) : skip_formula(reader))) return false;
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
  if (is_one_of(dim.name(), {"shape", "size", "dims"})) return reader.expected("a size");
  reader.advance();
  return read_bare_dim(reader, dim, false);
}

}  // namespace tensorspec
