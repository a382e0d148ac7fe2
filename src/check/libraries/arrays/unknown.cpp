// Methods of unknown values. Some show that the value is a tensor, and give a shape whatever it is.

#include "check/libraries/arrays/library.h"
#include "check/rules/open_ranks.h"

namespace tensorspec::check::arrays {
namespace {

// Null if the method does not say.
const Library* library_with_method(const Runtime& runtime, std::string_view name) {
  const bool is_torchs_own =
      is_one_of(name, {"view", "permute", "unsqueeze", "contiguous", "expand", "long", "size"});
  if (runtime.layers.running_library() == &kTorch ||
      library_of_module(runtime.running_module().name) == &kTorch ||
      (is_torchs_own && runtime.has_imported("torch")))
    return name == "astype" ? nullptr : &kTorch;
  return name == "reshape" ? &kNumPy : nullptr;
}

Value unknown_shaped_like(const Call& call, const Tensor& tensor) {
  Contents sizes;
  for (const Dim dim : tensor.dims()) sizes.values.emplace_back(call.sizes().to_size(dim));
  return Unknown{.may_be_tensor = true,
                 .shape = call.heap().make(Object::kShape, std::move(sizes))};
}

// The arguments are the value, the method's name, and then the method's own. None if that tells
// nothing.
Result<Value> call_method(const Call& call) {
  const Operand& owner = call.rest()[0];
  const std::string_view name = call.rest()[1].value.text().value_or("");
  if (is_one_of(name, {"astype", "copy", "cpu", "cuda", "double", "float", "half", "to"})) {
    Object* shape = owner.value.as<Unknown>()->shape;
    return shape == nullptr ? Value(None{}) : Unknown{.may_be_tensor = true, .shape = shape};
  }
  const Library* library = library_with_method(call.runtime, name);
  if (library == nullptr) return None{};
  const Value tensor = as_open_tensor(call, owner.value, *library);
  const Value method = call.runtime.try_attribute({tensor, owner.span}, name).value_or(Value());
  if (method.is<Unknown>()) return None{};
  Result<Value> result = call.runtime.call({method, call.span}, call.rest().subspan(2));
  // If the call is wrong for a tensor, the value may be something else.
  if (!result) return result.error().code == ErrorCode::kShapeMismatch ? result : None{};
  if (library == &kTorch) call.heap().refinements.add(owner.value, tensor);
  const auto* given = result->as<Tensor>();
  if (given != nullptr && given->has_open_dtype && !given->shape) return None{};
  const bool may_be_torchs = library == &kNumPy && call.runtime.has_imported("torch");
  return given != nullptr && may_be_torchs ? unknown_shaped_like(call, *given) : result;
}

const Function kOnUnknownValues[] = {  // NOLINT(modernize-avoid-c-arrays)
    {{"<unknown>"}, {"call_method"}, {"**"}, takes::kAny, call_method}};

const Registration kUnknownRegistration(kOnUnknownValues, nullptr,
                                        Registration::Subject::kPlainValues);

}  // namespace
}  // namespace tensorspec::check::arrays
