#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/shape_arguments.h"
#include "shape/algebra.h"
#include "shape/match.h"

namespace tensorspec::bindings {
namespace {

Result<Json> merge() {
  const auto shapes = TRY(read_shapes(2));
  return json_shape(TRY(merge_shapes(shapes[0], shapes[1])));
}

Result<Json> compatible() {
  const auto shapes = TRY(read_shapes(2));
  return json_bool(merge_shapes(shapes[0], shapes[1]).has_value());
}

Result<Json> subtype() {
  const auto shapes = TRY(read_shapes(2));
  return json_bool(is_shape_subtype(shapes[0], shapes[1]));
}

Result<Json> supertype() {
  const auto shapes = TRY(read_shapes(2));
  return json_shape(common_supertype(shapes[0], shapes[1]));
}

Result<Json> concat() {
  const auto shapes = TRY(read_shapes(2));
  return json_shape(TRY(concat_shapes(shapes[0], shapes[1])));
}

Result<Json> elements() { return json_dim(TRY(num_elements(TRY(read_shapes(1))[0]))); }

// Each tensor is its name, its spec's dtype and shape, then its own.
Result<Json> match(size_t count) {
  Arguments arguments;
  std::vector<Expectation> tensors(count);
  for (Expectation& tensor : tensors) {
    tensor.name = arguments.text();
    if (const auto wanted = arguments.optional_dtype()) tensor.wanted_dtype = wanted->base;
    tensor.wanted_shape = TRY(read_shape(arguments));
    tensor.dtype = dtype_of(arguments.integer());
    tensor.shape = TRY(read_shape(arguments));
  }
  return json_array(TRY(match_specs(tensors)), [](const auto& entry) {
    return cat("[", string_literal(entry.first), ",", entry.second.size, "]");
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(shape) {
  emscripten::function("mergeShapes", kReply<merge>);
  emscripten::function("isCompatibleShape", kReply<compatible>);
  emscripten::function("isShapeSubtype", kReply<subtype>);
  emscripten::function("commonShapeSupertype", kReply<supertype>);
  emscripten::function("concatShapes", kReply<concat>);
  emscripten::function("numElements", kReply<elements>);
  emscripten::function("matchSpecs", kReply<match>);
}

}  // namespace tensorspec::bindings
