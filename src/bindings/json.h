#pragma once

// Answers cross to JavaScript as JSON text, so users get plain data with nothing to free.

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/text.h"
#include "shape/shape.h"

namespace tensorspec::bindings {

using Json = std::string;

struct Field {
  const char* key;
  // The field is left out when this is empty.
  std::string_view value;
};

Json json_object(std::initializer_list<Field> fields);
Json json_bool(bool value);
Json json_dim(Dim dim);
Json json_dims(const Dims& dims);
Json json_shape(const Shape& shape);
Json json_dtype(DataType type);

template <class Range, class Write>
Json json_array(const Range& items, Write write) {
  return cat("[", join(items, ",", write), "]");
}

template <class Range>
Json json_integers(const Range& items) {
  return json_array(items, [](auto item) { return cat(item); });
}

// {"value": …} or {"error": {code, message, help}}.
Json envelope(const Result<Json>& answer);

// Makes a function that may fail fit for embind: `function("name", kReply<f>)`.
template <auto kFunction>
struct Reply;

template <class... Arguments, Result<Json> (*kFunction)(Arguments...)>
struct Reply<kFunction> {
  static Json call(Arguments... arguments) { return envelope(kFunction(arguments...)); }
};

template <auto kFunction>
inline constexpr auto kReply = &Reply<kFunction>::call;

}  // namespace tensorspec::bindings
