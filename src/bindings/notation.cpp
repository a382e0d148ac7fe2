#include <emscripten/bind.h>

#include "base/terminal.h"
#include "bindings/json.h"
#include "bindings/shape_codes.h"
#include "notation/find_shapes.h"
#include "notation/format.h"
#include "notation/match.h"
#include "notation/parse.h"
#include "notation/parse_dtype.h"

namespace tensorspec::bindings {
namespace {

Result<std::optional<Dialect>> optional_dialect(std::string_view name) {
  if (name.empty()) return std::nullopt;
  return TRY(find_dialect(name));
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
  Reader reader(without_escapes(text));
  return json_array(find_shapes(reader), json_dims);
}

Result<Json> write_shape() {
  Arguments arguments;
  return string_literal(format_shape(read_shape(arguments)));
}

Result<Json> write_spec() {
  Arguments arguments;
  return string_literal(format_spec({arguments.data_type(), read_shape(arguments)}));
}

// Each tensor is its name, its spec's dtype and shape, then its own, and whether it is for ONNX
// Runtime.
Result<Json> match() {
  Arguments arguments;
  std::vector<Expectation> tensors;
  while (!arguments.at_end()) {
    tensors.push_back(
        {arguments.text(),
         arguments.optional_dtype().transform([](DataType type) { return type.base; }),
         read_shape(arguments), arguments.dtype(), read_shape(arguments), arguments.flag()});
  }
  return json_array(TRY(match_specs(tensors)), [](const auto& entry) {
    return cat("[", string_literal(entry.first), ",", entry.second, "]");
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(notation) {
  emscripten::function("parseDTypeName", kReply<read_dtype_name>);
  emscripten::function("parseDTypeNumber", kReply<read_dtype_number>);
  emscripten::function("parseShape", kReply<read_shape_text>);
  emscripten::function("parseSpec", kReply<read_spec_text>);
  emscripten::function("findShapes", kReply<read_message>);
  emscripten::function("formatShape", kReply<write_shape>);
  emscripten::function("formatSpec", kReply<write_spec>);
  emscripten::function("matchSpecs", kReply<match>);
}

}  // namespace tensorspec::bindings
