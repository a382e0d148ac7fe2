#include "notation/read_shape.h"

#include "base/limits.h"
#include "base/text.h"
#include "notation/parse_dtype.h"
#include "notation/read_dim.h"

namespace tensorspec {
namespace {

// Whether the text starts like `3x4`, `?x128`, `BxTxC` or `batchx3x224`, and not with a name that
// happens to hold an x.
bool starts_tight_product(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && (is_name_part(text[end]) || text[end] == '?' || text[end] == '-'))
    ++end;
  const std::string_view run = text.substr(0, end);
  const size_t x = run.find_first_of("xX", 1);
  if (x == std::string_view::npos) return false;
  if (!is_name_start(run[0])) return !run.substr(1, x).contains('-');
  if (text.substr(end).starts_with(',') || run[x] != 'x' || x + 1 == end) return false;
  const std::string_view first = run.substr(0, x);
  const char after = run[x + 1];
  if (after == '?') return true;
  if (is_digit(after) && run.substr(x + 1).contains('x')) return true;
  return (first == "None" || first == upper_case(first)) && (is_digit(after) || is_upper(after));
}

bool at_list_end(Reader& reader, Separator separator) {
  const char c = reader.next();
  return reader.at_end() || c == ']' || c == ')' || c == '}' || c == '>' ||
         (separator == Separator::kSpace && is_quote(c));
}

Separator read_separator(Reader& reader, Dim last, Separator so_far) {
  const bool spaced = reader.skip_spaces();
  if (reader.eat(",")) return Separator::kComma;
  if (reader.eat("×")) return Separator::kTimes;
  const char after = reader.peek(1);
  const bool is_coordinate = after == ' ' && reader.peek(2) == 'y' && !is_name_part(reader.peek(3));
  const bool stands_alone =
      (is_space(after) && !is_coordinate) || (!last.named() && is_digit(after));
  if (to_lower(reader.peek()) == 'x' && so_far != Separator::kSpace && (!spaced || stands_alone)) {
    reader.advance();
    return Separator::kTimes;
  }
  return spaced ? Separator::kSpace : Separator::kUndecided;
}

bool add_dim(Reader& reader, Dims& dims, bool in_tight_product) {
  if (dims.size() == kMaxRank)
    return reader.refuse(ErrorCode::kLimitExceeded, "the rank limit is 254");
  return read_dim(reader, dims.emplace_back(), in_tight_product);
}

bool read_bracketed(Reader& reader, Shape& shape) {
  const size_t kind = std::string_view("[({").find(reader.next());
  if (kind == std::string_view::npos) return reader.expected("a shape such as [2, 3]");
  reader.advance();
  Separator separator = Separator::kUndecided;
  static constexpr std::array kClosers = {"\"]\"", "\")\"", "\"}\""};
  return read_dims(reader, shape, separator) &&
         reader.expect(std::string_view(kClosers[kind]).substr(1, 1), kClosers[kind]);
}

}  // namespace

bool read_dims(Reader& reader, Shape& shape, Separator& separator) {
  shape.reset();
  if (reader.eat("...") || reader.eat("…")) {
    return at_list_end(reader, separator) ||
           reader.expected("the end of the shape, as a rank cannot be partly known");
  }
  Dims& dims = shape.emplace();
  // JavaScript prints [null, 28] as "[,28]".
  if (reader.previous() == '[' && reader.peek() == ',' && is_digit(reader.peek(1))) {
    reader.advance();
    dims.emplace_back();
    separator = Separator::kComma;
  }
  while (!at_list_end(reader, separator)) {
    const bool may_be_product =
        separator == Separator::kUndecided || separator == Separator::kTimes;
    const bool is_tight = may_be_product && ((!dims.empty() && reader.previous() == 'x') ||
                                             starts_tight_product(reader.rest()));
    if (!add_dim(reader, dims, is_tight)) return false;
    const size_t end = reader.position();
    if (at_list_end(reader, separator)) break;
    reader.move_to(end);
    const Separator found = read_separator(reader, dims.back(), separator);
    if (separator == Separator::kUndecided) separator = found;
    if (found != separator || found == Separator::kUndecided) {
      reader.move_to(end);
      reader.skip_spaces();
      return reader.expected(separator <= Separator::kComma ? "a comma or the end of the shape"
                                                            : "one kind of separator throughout");
    }
    if (found == Separator::kTimes && at_list_end(reader, separator))
      return reader.expected("a size");
  }
  return true;
}

bool read_enclosed_shape(Reader& reader, Shape& shape) {
  shape.reset();
  if (reader.eat("<unknown>")) return true;
  const size_t start = reader.position();
  std::string_view wrapper = reader.read_word();
  if (wrapper.empty()) return read_bracketed(reader, shape);
  wrapper.remove_prefix(wrapper.rfind('.') + 1);
  if (!is_one_of(wrapper, {"TensorShape", "Shape", "Size", "shape", "size", "array", "Array",
                           "tensor", "tuple", "list"})) {
    reader.move_to(start);
    return reader.expected("a shape such as [2, 3]");
  }
  const size_t open = reader.position();
  const bool is_call = reader.eat("(");
  if (is_call && reader.eat("None)")) return true;
  if (!is_call || (reader.next() != '[' && reader.peek() != '(')) {
    reader.move_to(open);
    return wrapper != "tensor" && read_bracketed(reader, shape);
  }
  if (!read_bracketed(reader, shape)) return false;
  if (reader.eat(",") && reader.eat("dtype=") && !reader.read_word().contains("int")) {
    return reader.expected("an array of integers");
  }
  return reader.expect(")", "\")\"");
}

bool starts_jaxtyping(Reader& reader) {
  const size_t start = reader.position();
  std::string_view array = reader.eat("[") ? reader.read_word() : "";
  array.remove_prefix(array.rfind('.') + 1);
  if (is_one_of(array, {"Array", "Tensor", "ndarray", "NDArray", "ArrayLike"}) && reader.eat(",") &&
      is_quote(reader.next()))
    return true;
  reader.move_to(start);
  return false;
}

bool read_jaxtyping(Reader& reader, Shape& shape) {
  const std::string_view quote = reader.rest().substr(0, 1);
  reader.advance();
  Separator separator = Separator::kSpace;
  if (!read_dims(reader, shape, separator)) return false;
  for (Dim& dim : shape ? std::span<Dim>(*shape) : std::span<Dim>()) {
    if (dim.name().starts_with('_')) dim = Dim();
  }
  return reader.expect(quote, "a closing quote") && reader.expect("]", "\"]\"");
}

bool read_mlir_type(Reader& reader, Shape& shape, std::string_view& dtype) {
  shape.reset();
  if (!reader.eat("*x")) {
    shape.emplace();
    while (is_digit(reader.next()) || reader.peek() == '?') {
      if (!add_dim(reader, *shape, true)) return false;
      if (!reader.eat("×") && !reader.eat("x")) return false;
    }
  }
  const size_t start = reader.position();
  reader.eat("!");
  if (reader.read_word() == "complex" && reader.eat("<")) {
    reader.read_word();
    reader.eat(">");
  }
  dtype = trim(reader.since(start));
  if (names_a_dtype(dtype) || dtype.starts_with('!') || dtype == "index") return true;
  reader.move_to(start);
  return reader.expected("a number, ? or an element type");
}

}  // namespace tensorspec
