#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/scratch.h"
#include "dtype/lossless.h"
#include "dtype/promotion/promotion.h"
#include "dtype/trainable.h"

namespace tensorspec::bindings {
namespace {

bool trainable(int carrier, size_t count) {
  Arguments arguments;
  std::vector<std::optional<DataType>> elements(count);
  for (auto& element : elements) element = arguments.optional_dtype();
  return is_trainable(dtype_of(carrier), elements);
}

// An operand is a dtype, or -1 and then the literal's category.
Result<Json> promote(size_t count, const std::string& rules) {
  Arguments arguments;
  std::vector<Operand> operands(count);
  for (Operand& operand : operands) {
    const auto type = arguments.optional_dtype();
    operand =
        type ? tensor_operand(type->base) : Operand{static_cast<Category>(arguments.integer()), {}};
  }
  return json_dtype({TRY(result_type(operands, rules))});
}

bool lossless(int from, int to) { return is_lossless_cast(dtype_of(from), dtype_of(to)); }

}  // namespace

EMSCRIPTEN_BINDINGS(dtype) {
  emscripten::function("isTrainable", &trainable);
  emscripten::function("resultType", kReply<promote>);
  emscripten::function("isLosslessCast", &lossless);
}

}  // namespace tensorspec::bindings
