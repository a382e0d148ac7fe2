#include <emscripten/bind.h>

#include "bindings/shape_codes.h"
#include "shape/algebra.h"

namespace tensorspec::bindings {
namespace {

std::array<Shape, 2> read_two(Arguments& arguments) {
  return {read_shape(arguments), read_shape(arguments)};
}

Status merge(Arguments& arguments, Answer& answer) {
  const auto [x, y] = read_two(arguments);
  add_shape(answer, TRY(merge_shapes(x, y)));
  return {};
}

Status compatible(Arguments& arguments, Answer& answer) {
  const auto [x, y] = read_two(arguments);
  answer.add_flag(merge_shapes(x, y).has_value());
  return {};
}

Status subtype(Arguments& arguments, Answer& answer) {
  const auto [x, y] = read_two(arguments);
  answer.add_flag(is_shape_subtype(x, y));
  return {};
}

Status supertype(Arguments& arguments, Answer& answer) {
  const auto [x, y] = read_two(arguments);
  add_shape(answer, common_supertype(x, y));
  return {};
}

Status concat(Arguments& arguments, Answer& answer) {
  const auto [x, y] = read_two(arguments);
  add_shape(answer, TRY(concat_shapes(x, y)));
  return {};
}

Status elements(Arguments& arguments, Answer& answer) {
  answer.add(TRY(num_elements(read_shape(arguments))).code());
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(shape) {
  emscripten::function("mergeShapes", answering<merge>);
  emscripten::function("isCompatibleShape", answering<compatible>);
  emscripten::function("isShapeSubtype", answering<subtype>);
  emscripten::function("commonShapeSupertype", answering<supertype>);
  emscripten::function("concatShapes", answering<concat>);
  emscripten::function("numElements", answering<elements>);
}

}  // namespace tensorspec::bindings
