#include <emscripten/bind.h>

#include "bindings/scratch.h"
#include "dtype/lossless.h"
#include "dtype/promotion/operations.h"
#include "dtype/trainable.h"

namespace tensorspec::bindings {
namespace {

// The carrier, then the elements of its handle data.
Status trainable(Arguments& arguments, Answer& answer) {
  const DType carrier = arguments.dtype();
  std::vector<std::optional<DataType>> elements;
  while (!arguments.at_end()) elements.push_back(arguments.optional_dtype());
  answer.add_flag(is_trainable(carrier, elements));
  return {};
}

// A dtype and whether its rank is 0; or no dtype, and a literal's category.
Operand read_operand(Arguments& arguments) {
  const auto type = arguments.optional_dtype();
  if (!type) return {static_cast<Category>(arguments.integer()), {}};
  Operand operand = tensor_operand(type->base);
  operand.has_no_axes = arguments.flag();
  return operand;
}

Status promote(Arguments& arguments, Answer& answer) {
  const auto rules = static_cast<Promotion>(arguments.count());
  const int operation = arguments.small_integer();
  std::vector<Operand> operands;
  while (!arguments.at_end()) operands.push_back(read_operand(arguments));
  const DType type = TRY(operation == kAbsent
                             ? result_type(operands, rules)
                             : operation_type(static_cast<Operation>(operation), operands, rules));
  answer.add(id_of({type}));
  return {};
}

Status lossless(Arguments& arguments, Answer& answer) {
  const DType from = arguments.dtype();
  answer.add_flag(is_lossless_cast(from, arguments.dtype()));
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(dtype) {
  emscripten::function("isTrainable", answering<trainable>);
  emscripten::function("resultType", answering<promote>);
  emscripten::function("isLosslessCast", answering<lossless>);
}

}  // namespace tensorspec::bindings
