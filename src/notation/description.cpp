#include "notation/description.h"

#include "base/text.h"
#include "notation/parse_dtype.h"
#include "notation/read_shape.h"
#include "notation/spellings.h"

namespace tensorspec {
namespace {

bool is_opening(char c) { return std::string_view("([{<").contains(c); }
bool is_closing(char c) { return std::string_view(")]}>").contains(c); }

class DescriptionReader {
 public:
  DescriptionReader(Reader& reader, Description& found) : reader_(reader), found_(found) {}

  bool read() {
    while (!reader_.at_end()) {
      if (!read_item()) return false;
    }
    return depth_ == 0 || reader_.expected("a closing bracket");
  }

 private:
  bool read_item() {
    const size_t start = reader_.position();
    const char c = reader_.peek();
    const bool anything_goes = std::exchange(awaits_value_, false) || depth_ > 0;
    if (is_opening(c)) return open_group(anything_goes);
    if (is_closing(c) && depth_ > 0) {
      --depth_;
      reader_.advance();
      return true;
    }
    std::string_view token = reader_.read_word();
    if (is_quote(c) && !reader_.skip_string(token)) return false;
    if (reader_.position() == start) {
      if (!anything_goes && !std::string_view(",;~%").contains(c)) return unexpected(start);
      awaits_value_ = anything_goes && depth_ == 0;
      reader_.advance();
      return true;
    }
    const size_t end = reader_.position();
    if (reader_.eat(":") || reader_.eat("=")) return read_field(token);
    // What `print(x.shape, x.dtype)` shows.
    if ((!found_.shape || depth_ == 0) && is_one_of(token, {"torch.Size", "TensorShape"})) {
      Shape shape;
      reader_.move_to(start);
      return read_enclosed_shape(reader_, shape) && note_shape(shape);
    }
    if (depth_ == 0 && is_digit(c) && !found_.shape && !found_.dtype.empty() && !anything_goes) {
      reader_.move_to(start);
      return read_bare_shape();
    }
    const bool is_applied = is_opening(reader_.peek());
    if (!is_quote(c) && (depth_ == 0 || is_applied)) {
      if (is_applied && starts_type(token)) return read_type(token);
      if (depth_ == 0 && !is_applied && names_a_dtype(token)) return note_dtype(token, {});
    }
    // A call after the shape would be a second thing, and to skip it would be to half-read the
    // text.
    if (depth_ == 0 && found_.shape && !anything_goes && reader_.peek() == '(' &&
        !is_one_of(token, {"dtype", "device"}))
      return unexpected(start);
    awaits_value_ = is_applied && (reader_.position() == end || anything_goes);
    return anything_goes || awaits_value_ || unexpected(start);
  }

  // At the top, a bracket may hold the shape itself: "(2, 3) float32".
  bool open_group(bool anything_goes) {
    const size_t start = reader_.position();
    Shape shape;
    if (depth_ == 0 && (is_first(start) || !anything_goes)) {
      const bool is_wanted = !found_.shape && reader_.peek() != '{';
      if (is_wanted && read_enclosed_shape(reader_, shape)) return note_shape(shape);
      if (!anything_goes && !reader_.rest().starts_with("<dtype")) return unexpected(start);
    }
    ++depth_;
    reader_.move_to(start + 1);
    return true;
  }

  bool read_field(std::string_view key) {
    const std::string name = loosened(key.substr(key.rfind('.') + 1));
    const char first = reader_.next();
    const bool is_list = first == '(' || first == '[' || first == 't';
    if (name.ends_with("shape") || name == "dims" || (name == "size" && is_list)) {
      Shape shape;
      if (reader_.eat("None") || reader_.eat("null")) return note_shape(shape);
      if (depth_ == 0 && (is_digit(first) || first == '?')) return read_bare_shape();
      return read_enclosed_shape(reader_, shape) && note_shape(shape);
    }
    const bool is_dtype = is_one_of(name, {"dtype", "type", "descr", "datatype"});
    const std::string_view dtype = is_dtype ? read_dtype_value() : "";
    awaits_value_ = dtype.empty();
    return dtype.empty() || note_dtype(dtype, {});
  }

  // As in "shape: 2x3" or "float32 2x3", it runs to the end.
  bool read_bare_shape() {
    Shape shape;
    Separator separator = Separator::kUndecided;
    return read_dims(reader_, shape, separator) && note_shape(shape);
  }

  // `tf.float32`, `'<f4'`, `dtype('float32')` or `<class 'numpy.float32'>`.
  std::string_view read_dtype_value() {
    reader_.skip_spaces();
    const size_t start = reader_.position();
    std::string_view text;
    if (is_quote(reader_.peek())) reader_.skip_string(text);
    if (std::string_view("<>|").contains(reader_.peek()) && text.empty()) reader_.advance();
    const std::string_view word = reader_.read_word();
    const char closer = word == "class" || reader_.peek() == ':' ? '>' : ')';
    if (closer == '>' || reader_.peek() == '(') {
      reader_.advance(reader_.rest().substr(0, 60).find(closer) + 1);
    }
    // "type: float32[2,3]" is a whole type, and in "name=x" the word is another field's key.
    if (reader_.position() == start || text.contains('[') || is_opening(reader_.peek()) ||
        reader_.peek() == '=') {
      reader_.move_to(start);
    }
    return reader_.since(start);
  }

  [[nodiscard]] bool starts_type(std::string_view word) const {
    if (reader_.peek() == '<') return is_one_of(word, {"tensor", "memref", "vector"});
    if (reader_.peek() == '(' && (word.ends_with("Spec") || word.ends_with("Struct"))) return true;
    if (reader_.peek() == '(' && depth_ > 0) return false;
    return is_one_of(word, {"Float", "Shaped", "Num", "Real", "Inexact", "Integer", "UInt"}) ||
           names_a_dtype(word);
  }

  bool read_type(std::string_view word) {
    Shape shape;
    if (reader_.eat("<")) {
      ++depth_;
      return read_mlir_type(reader_, shape, word) && note_shape(shape) &&
             note_dtype(word, Dialect::kMlir);
    }
    if (word.ends_with("Spec") || word.ends_with("Struct")) return read_positional_arguments();
    const size_t open = reader_.position();
    if (starts_jaxtyping(reader_)) {
      // jaxtyping's "Float" and "Int" are families of types, not float32 and int32.
      const bool is_family = !is_digit(word.back()) && !word.contains('8') && word != "Bool";
      return read_jaxtyping(reader_, shape) && note_shape(shape) &&
             (is_family || note_dtype(word, {}));
    }
    if (!read_enclosed_shape(reader_, shape)) return false;
    // "np.int64(5)" is a scalar.
    if (reader_.previous() == ')' && !reader_.since(open).contains(',')) return unexpected(open);
    // XLA's layout may follow.
    awaits_value_ = reader_.peek() == '{';
    return note_shape(shape) && note_dtype(word, Dialect::kXla);
  }

  // `TensorSpec([None, 3], tf.int32)`.
  bool read_positional_arguments() {
    reader_.advance();
    ++depth_;
    const size_t start = reader_.position();
    Shape shape;
    if (reader_.eat("shape") || !read_enclosed_shape(reader_, shape)) {
      reader_.move_to(start);
      return true;
    }
    const std::string_view dtype = reader_.eat(",") ? read_dtype_value() : "";
    return note_shape(shape) && (dtype.empty() || note_dtype(dtype, {}));
  }

  // A tensor's values may repeat its shape further in; any other second shape is a second tensor.
  bool note_shape(const Shape& shape) {
    if (!found_.shape) {
      found_.shape = shape;
      shape_depth_ = depth_;
    } else if (depth_ <= shape_depth_ || shape != *found_.shape) {
      return reader_.refuse(ErrorCode::kSyntax, "the text describes more than one shape");
    }
    return true;
  }

  // The outermost dtype is the tensor's own.
  bool note_dtype(std::string_view text, std::optional<Dialect> dialect) {
    if (!found_.dtype.empty() && depth_ >= dtype_depth_) {
      return depth_ > dtype_depth_ ||
             reader_.refuse(ErrorCode::kSyntax, "the text describes more than one dtype");
    }
    found_.dtype = text;
    found_.dialect = dialect;
    dtype_depth_ = depth_;
    return true;
  }

  [[nodiscard]] bool is_first(size_t position) const { return position == start_; }

  bool unexpected(size_t position) {
    reader_.move_to(position);
    return reader_.expected("the end of the text");
  }

  Reader& reader_;
  Description& found_;
  size_t start_ = (reader_.skip_spaces(), reader_.position());
  int depth_ = 0;
  int shape_depth_ = 0;
  int dtype_depth_ = 0;
  // The next item is a title, a field's value or a word's arguments.
  bool awaits_value_ = true;
};

}  // namespace

bool read_description(Reader& reader, Description& description) {
  return DescriptionReader(reader, description).read();
}

}  // namespace tensorspec
