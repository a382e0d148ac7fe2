#include "check/attributes.h"

#include "base/nearest.h"
#include "base/text.h"
#include "check/functions.h"

namespace tensorspec::check {
namespace {

// Other libraries' names for functions that are here.
constexpr auto kSynonyms = std::to_array<std::pair<const char*, const char*>>({
    {"sum", "reduce_sum"},
    {"mean", "reduce_mean"},
    {"max", "reduce_max"},
    {"min", "reduce_min"},
    {"prod", "reduce_prod"},
    {"concatenate", "concat"},
    {"cat", "concat"},
    {"unsqueeze", "expand_dims"},
    {"permute", "transpose"},
    {"T", "transpose"},
    {"view", "reshape"},
    {"astype", "cast"},
    {"arange", "range"},
    {"dot", "matmul"},
    {"tensordot", "einsum"},
    {"clip", "clip_by_value"},
    {"mul", "multiply"},
    {"sub", "subtract"},
    {"embedding_lookup", "gather"},
    {"leaky_relu", "relu"},
    {"silu", "gelu"},
    {"reduce_std", "reduce_mean"},
    {"norm", "reduce_sum"},
});

std::string nearest_function(std::string_view name) {
  for (const auto& [theirs, ours] : kSynonyms) {
    if (name == theirs) name = ours;
  }
  Nearest nearest(name);
  for (const Function& function : all_functions()) {
    if (!function.is_builtin()) nearest.consider(function.name, function.path());
  }
  for (const DTypeInfo& row : kDTypes) {
    if (is_in_tensorflow(row.id)) nearest.consider(row.name, cat("tf.", row.name));
  }
  return nearest.best().empty()
             ? "Declare its result as an input instead, as in `y: float32[batch, 3]`."
             : cat("The nearest that the checker has is ", nearest.best(), ".");
}

Result<Value> module_member(const Site& site, const Module& module, std::string_view name) {
  if (!module.is_tensorflow) return foreign_module(module.path, name);
  if (const Function* function = find_function(module.path, name)) return Callable{function};
  if (module.path == "tf") {
    if (is_one_of(name, {"math", "nn", "linalg", "random", "bitwise"})) return Module{name, true};
    if (name == "newaxis") return None{};
    const auto type = name == "float" ? std::nullopt : find_by_name(name);
    if (type && is_in_tensorflow(type->base)) return type->base;
  }
  return fail(
      ErrorCode::kUnsupported,
      cat(backticked(site.span), " is not supported: either TensorFlow or the checker lacks it."),
      nearest_function(name));
}

Result<Value> shape_of(const Site& site, const Tensor& tensor) {
  if (!tensor.shape) return UnknownShape{};
  std::vector<Value> items;
  for (const Dim dim : *tensor.shape)
    items.push_back(dim.unknown() ? Value(None{}) : site.sizes().to_size(dim));
  return make_sequence(Sequence::Kind::kTensorShape, std::move(items));
}

}  // namespace

Failure foreign_module(std::string_view path, std::string_view member) {
  return fail(ErrorCode::kUnsupported,
              cat(backticked(path), " is not supported: the checker knows only TensorFlow."),
              member.empty() ? "" : nearest_function(member));
}

Result<Value> attribute_of(const Site& site, const Operand& object, std::string_view name) {
  const Value& value = object.value;
  if (const auto* module = value.as<Module>()) return module_member(site, *module, name);
  if (const auto* tensor = value.as<Tensor>()) {
    if (name == "dtype") return tensor->dtype;
    if (name == "shape") return shape_of(site, *tensor);
    if (name == "ndim")
      return tensor->shape ? Value(Size(static_cast<int64_t>(tensor->rank()))) : None{};
  }
  const auto* sequence = value.as<Sequence>();
  if (sequence != nullptr && sequence->kind == Sequence::Kind::kTensorShape) {
    if (name == "rank" || name == "ndims")
      return Size(static_cast<int64_t>(sequence->items->size()));
    if (name == "as_list")
      return Callable{find_function("", "list"), std::make_shared<const Value>(value)};
  }
  Nearest nearest(name == "get_shape" ? "shape" : find_function("tf", name) == nullptr ? name : "");
  for (const char* known : {"shape", "dtype", "ndim"}) nearest.consider(known);
  return fail(ErrorCode::kUnsupported,
              cat(backticked(cat(".", name)), " is not supported on ", describe(value), "."),
              !value.is<Tensor>()      ? ""
              : nearest.best().empty() ? nearest_function(name)
                                       : nearest.suggestion());
}

}  // namespace tensorspec::check
