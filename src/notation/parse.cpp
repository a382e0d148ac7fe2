#include "notation/parse.h"

#include <algorithm>

#include "base/text.h"
#include "notation/description.h"
#include "notation/parse_dtype.h"
#include "notation/read_shape.h"

namespace tensorspec {
namespace {

// "2x3xf32", which is MLIR's type without its `tensor<>`.
bool read_bare_mlir_type(Reader& reader, Description& found) {
  Shape shape;
  std::string_view dtype;
  if (!is_digit(reader.next()) && reader.peek() != '?') return false;
  if (!read_mlir_type(reader, shape, dtype) || !reader.at_end() || !names_a_dtype(dtype))
    return false;
  found = {shape, dtype, Dialect::kMlir};
  return true;
}

// "32, 1" or "b t d". Without brackets, a word may as well be a dtype or a product.
bool read_bare_dims(Reader& reader, Shape& shape) {
  const size_t start = reader.position();
  const std::string_view text = trim(reader.rest());
  if (text.empty()) return reader.expected("a shape such as [2, 3]");
  if (is_one_of(text, {"*", "None", "null", "unknown", "unknown_rank", "scalar"})) {
    shape = text == "scalar" ? Shape(Dims()) : Shape();
    return true;
  }
  Separator separator = Separator::kUndecided;
  if (!read_dims(reader, shape, separator)) return false;
  if (!reader.at_end()) return reader.expected("the end of the text");
  const auto is_doubtful = [&](Dim dim) {
    const std::string_view name = dim.name();
    const size_t x = name.find('x', 1);
    const bool like_product = x < name.size() - 1 && is_digit(name[x + 1]) && name == text;
    return dim.named() && (find_by_name(name) || is_one_of(name, {"by", "shape", "size"}) ||
                           like_product || name.starts_with('('));
  };
  if (!shape || std::ranges::none_of(*shape, is_doubtful)) return true;
  reader.move_to(start);
  return reader.expected("sizes in brackets, with commas between them");
}

Result<Description> describe(Reader& reader, std::string_view subject) {
  reader.unwrap();
  const size_t start = reader.position();
  const auto rewind = [&] {
    reader.move_to(start);
    return true;
  };
  Description found;
  Shape shape;
  if (read_bare_mlir_type(reader, found)) return found;
  if (rewind() && read_enclosed_shape(reader, shape)) {
    reader.eat(",");
    if (reader.at_end()) return Description{shape, {}, {}};
  }
  if (rewind() && read_bare_dims(reader, shape)) return Description{shape, {}, {}};
  if (rewind() && read_description(reader, found)) {
    if (found.shape) return found;
    rewind();
    reader.expected("a shape such as [2, 3]");
  }
  return reader.error(subject);
}

// What `print(tf.shape(x))` shows has a shape of its own, and holds another.
bool may_hold_a_shape(std::string_view text, const Description& found) {
  const bool is_vector = found.shape && *found.shape && (*found.shape)->size() == 1;
  return is_vector && (found.dtype == "int32" || found.dtype == "int64") &&
         (text.contains("numpy=array(") || text.contains("tf.Tensor(["));
}

}  // namespace

Result<Shape> parse_shape(Reader& reader) {
  const std::string_view text = reader.rest();
  const Description found = TRY(describe(reader, "a shape"));
  if (may_hold_a_shape(text, found)) {
    return fail(ErrorCode::kSyntax,
                "Cannot read a shape at position 0: this tensor has a shape, and may hold another.",
                "Paste only its values, or only its shape.");
  }
  return found.shape.value_or(Shape());
}

Result<TensorSpec> parse_spec(Reader& reader, std::optional<Dialect> dialect) {
  const Description found = TRY(describe(reader, "a spec"));
  if (found.dtype.empty()) {
    return fail(ErrorCode::kSyntax,
                "Cannot read a spec at position 0: it needs both a shape and one dtype.",
                "Write it as in float32[batch, 3].");
  }
  if (found.dtype.contains(kTorchPairs)) {
    return fail(ErrorCode::kUnsupportedDType,
                cat("A shape of ", kTorchPairs, " counts pairs of values, so it is not a spec."));
  }
  return TensorSpec{TRY(parse_dtype(found.dtype, dialect ? dialect : found.dialect)),
                    found.shape.value_or(Shape())};
}

}  // namespace tensorspec
