#include "base/text.h"
#include "check/libraries/tensorflow/library.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check::tensorflow {
namespace {

// Other libraries' names for what TensorFlow has too.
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
    {"clip", "clip_by_value"},
    {"mul", "multiply"},
    {"sub", "subtract"},
});

std::string advice_for(Heap& heap, std::string_view owner, std::string_view name) {
  std::string_view meant = name;
  for (const auto& [theirs, ours] : kSynonyms) {
    if (name == theirs) meant = ours;
  }
  for (const char* module : {"tf", "tf.math", "tf.nn", "tf.linalg", "tf.random"}) {
    if (really_has(module, meant)) return cat("Write ", module, ".", meant, ".");
  }
  if (really_has("tf.compat.v1", name) && owner == "tf")
    return cat("That is TensorFlow 1's; write tf.compat.v1.", name, ".");
  heap.spend(real_names_of(owner).size());
  const std::string near = nearest_real_name(owner, name);
  return near.empty() ? ""
                      : cat("Did you mean ", owner == "tf.Tensor" ? "" : owner, ".", near, "?");
}

}  // namespace

Result<Value> shape_holding(const Site& site, Items sizes) {
  Value shape = TRY(site.runtime.collect(Object::kShape, std::move(sizes)));
  shape.object()->parent =
      site.runtime.own_member("tf._tensor", "_Shape").value_or(Value()).object();
  return shape;
}

Result<Value> static_shape(const Site& site, const Tensor& tensor, Object::Kind kind) {
  const auto holding = [&](Items sizes) {
    return kind == Object::kShape ? shape_holding(site, std::move(sizes))
                                  : site.runtime.collect(kind, std::move(sizes));
  };
  const UnknownSizes mode = site.runtime.modes.unknown_sizes;
  const bool are_none = mode == UnknownSizes::kAreNone;
  if (!tensor.shape) return holding({{are_none ? Value(None{}) : Size()}, true});
  const bool has_open_batch =
      tensor.is_symbolic() || (mode == UnknownSizes::kBatchIsNone && !tensor.is_variable);
  std::vector<Value> items;
  for (const Dim dim : *tensor.shape) {
    const bool is_none = dim.unknown() && (are_none || (has_open_batch && items.empty()));
    items.push_back(is_none ? Value(None{}) : site.sizes().to_size(dim));
  }
  return holding({std::move(items)});
}

// TensorFlow 1 wraps each size in an object.
std::optional<Value> TensorFlow::attribute_of_size(const Site& site, const Value& size,
                                                   std::string_view name) const {
  if (name != "value" || !site.runtime.has_imported("tf.compat.v1")) return std::nullopt;
  return size;
}

Result<Value> TensorFlow::module_member(const Site& site, std::string_view module,
                                        std::string_view name) const {
  if (module == "tf") {
    if (name == "newaxis") return None{};
    const auto type = name == "float" ? std::nullopt : find_by_name(name);
    if (type && is_in_tensorflow(type->base)) return type->base;
  }
  if (really_has(module, name)) return site.unknown_at(cat(module, ".", name));
  return fail(ErrorCode::kUnsupported,
              cat("TensorFlow has no ", backticked(cat(module, ".", name)), "."),
              advice_for(site.heap(), module, name));
}

Result<Value> TensorFlow::attribute(const Site& site, const Operand& owner,
                                    std::string_view name) const {
  const Tensor& tensor = *owner.value.as<Tensor>();
  if (name == "dtype") return tensor.dtype;
  if (name == "shape") return static_shape(site, tensor, Object::kShape);
  if (name == "ndim") return tensor.shape ? Value(Size(std::ssize(*tensor.shape))) : None{};
  Object* methods = site.runtime.own_member("tf._tensor", "_Methods").value_or(Value()).object();
  if (const Value* member = methods == nullptr ? nullptr : methods->find(name))
    return site.runtime.bind_to(Value(*member), owner.value, *methods);
  if (tensor.library != &kTensorFlow || really_has("tf.Tensor", name))
    return site.unknown_at(cat("tf.Tensor.", name));
  return fail(ErrorCode::kUnsupported,
              cat("A TensorFlow tensor has no ", backticked(cat(".", name)), "."),
              advice_for(site.heap(), "tf.Tensor", name));
}

}  // namespace tensorspec::check::tensorflow
