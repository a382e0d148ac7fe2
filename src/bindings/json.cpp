#include "bindings/json.h"

namespace tensorspec::bindings {

Json json_object(std::initializer_list<Field> fields) {
  Json out = "{";
  for (const Field& field : fields) {
    if (field.value.empty()) continue;
    out += cat(out.size() == 1 ? "\"" : ",\"", field.key, "\":");
    out += field.value;
  }
  out += '}';
  return out;
}

Json json_bool(bool value) { return value ? "true" : "false"; }

Json json_dim(Dim dim) {
  if (dim.named()) return string_literal(dim.name());
  return dim.known() ? cat(dim.size()) : "null";
}

Json json_dims(const Dims& dims) { return json_array(dims, json_dim); }
Json json_shape(const Shape& shape) { return shape ? json_dims(*shape) : "null"; }
Json json_dtype(DataType type) { return string_literal(name_of(type)); }

Json envelope(const Result<Json>& answer) {
  if (answer) return json_object({{"value", *answer}});
  const Error& error = answer.error();
  return json_object({{"error", json_object({
                                    {"code", string_literal(name_of(error.code))},
                                    {"message", string_literal(error.message)},
                                    {"help", error.help.empty() ? "" : string_literal(error.help)},
                                })}});
}

}  // namespace tensorspec::bindings
