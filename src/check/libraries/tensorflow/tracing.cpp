// Nests of tensors, and running a function as TensorFlow traces it.

#include <algorithm>

#include "check/libraries/tensorflow/library.h"
#include "check/libraries/tensorflow/ops.h"
#include "check/values/structure.h"
#include "dtype/trainable.h"

namespace tensorspec::check::tensorflow {

Result<Value> flatten(const Call& call) {
  std::vector<Value> leaves = leaves_of(call.heap(), call[0].value);
  return call.heap().sequence(Object::kList, std::move(leaves));
}

// The function takes one leaf of each structure. The result is nested as the first is.
Result<Value> map_structure(const Call& call) {
  if (call.rest().empty()) return Unknown{};
  std::vector<std::vector<Value>> columns;
  for (const Operand& each : call.rest()) columns.push_back(leaves_of(call.heap(), each.value));
  size_t place = 0;
  return map_leaves(call.heap(), call.rest()[0].value, [&](const Value& /*leaf*/) {
    std::vector<Operand> leaves;
    for (const Operand& each : call.rest()) {
      const std::vector<Value>& column = columns[leaves.size()];
      leaves.push_back({place < column.size() ? column[place] : Value(), each.span});
    }
    ++place;
    return call.runtime.call(call[0], leaves);
  });
}

Result<Value> is_tensor(const Call& call) {
  const auto* tensor = call[0].value.as<Tensor>();
  if (call[0].value.is<Unknown>()) return Boolean{};
  if (tensor == nullptr || call.name() == "is_array") return Boolean{tensor != nullptr};
  return Boolean{call.name() == "is_variable" ? tensor->is_variable : !tensor->library->is_eager};
}

Result<Value> tensor_shape(const Call& call) {
  Items items = call.has("dims") ? TRY(call.runtime.items_of(call[0])) : Items{{None{}}, true};
  return shape_holding(call, std::move(items));
}

Result<Value> gradient_of(const Call& call) {
  const auto* source = call[0].value.as<Tensor>();
  if (source == nullptr) return Unknown{};
  return is_trainable(source->dtype) ? Value(tensor_of(source->dtype, source->shape)) : None{};
}

// Calls the function with a batch size that may be None. With no function, that lasts from now on.
// `traced_as_a_whole` is for where Keras hides the line that failed.
Result<Value> traced(const Call& call) {
  UnknownSizes& mode = call.runtime.modes.unknown_sizes;
  const UnknownSizes outside = std::exchange(mode, std::max(mode, UnknownSizes::kBatchIsNone));
  if (call.rest().empty()) return None{};
  Result<Value> result = call.name() == "traced"
                             ? call.runtime.call(call.rest()[0], call.rest().subspan(1))
                             : call.runtime.call_as_a_whole(call.rest()[0], call.rest().subspan(1));
  mode = outside;
  return result;
}

}  // namespace tensorspec::check::tensorflow
