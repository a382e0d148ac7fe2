#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/shape_arguments.h"
#include "notation/find_shapes.h"
#include "notation/format.h"
#include "notation/parse.h"
#include "notation/parse_dtype.h"

namespace tensorspec::bindings {
namespace {

Result<std::optional<Dialect>> optional_dialect(std::string_view name) {
  if (name.empty()) return std::nullopt;
  return TRY(find_dialect(name));
}

Result<Json> refuse_name(const std::string& name) { return not_a_tensorflow_name(name); }

Result<Json> name_in(int id, const std::string& dialect) {
  const std::string name = dialect_name(data_type_of(id), TRY(find_dialect(dialect)));
  return name.empty() ? "null" : string_literal(name);
}

Result<Json> number_in(int id, const std::string& dialect) {
  const auto number = dialect_number(data_type_of(id), TRY(find_dialect(dialect)));
  return number ? cat(*number) : "null";
}

Result<Json> read_dtype_name(const std::string& text, const std::string& dialect) {
  return json_dtype(TRY(parse_dtype(text, TRY(optional_dialect(dialect)))));
}

Result<Json> read_dtype_number(int number, const std::string& dialect) {
  return json_dtype(TRY(dtype_from_number(number, TRY(optional_dialect(dialect)))));
}

Result<Json> read_shape_text(const std::string& text) {
  TRY(check_text_length(text));
  Reader reader(text);
  return json_shape(TRY(parse_shape(reader)));
}

Result<Json> read_spec_text(const std::string& text, const std::string& dialect) {
  TRY(check_text_length(text));
  Reader reader(text);
  const TensorSpec spec = TRY(parse_spec(reader, TRY(optional_dialect(dialect))));
  return json_object({{"dtype", json_dtype(spec.dtype)}, {"shape", json_shape(spec.shape)}});
}

Result<Json> read_message(const std::string& text) {
  TRY(check_text_length(text));
  Reader reader(text);
  return json_array(find_shapes(reader), json_dims);
}

Result<Json> write_shape() { return string_literal(format_shape(TRY(read_shapes(1))[0])); }

Result<Json> write_spec(int id) {
  return string_literal(format_spec({data_type_of(id), TRY(read_shapes(1))[0]}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(notation) {
  emscripten::function("refuseDTypeName", kReply<refuse_name>);
  emscripten::function("dtypeName", kReply<name_in>);
  emscripten::function("dtypeNumber", kReply<number_in>);
  emscripten::function("parseDTypeName", kReply<read_dtype_name>);
  emscripten::function("parseDTypeNumber", kReply<read_dtype_number>);
  emscripten::function("parseShape", kReply<read_shape_text>);
  emscripten::function("parseSpec", kReply<read_spec_text>);
  emscripten::function("findShapes", kReply<read_message>);
  emscripten::function("formatShape", kReply<write_shape>);
  emscripten::function("formatSpec", kReply<write_spec>);
}

}  // namespace tensorspec::bindings
