// Keras's own tensors follow TensorFlow's rules, except that they promote, and note what made them.

#include <algorithm>

#include "base/limits.h"
#include "check/libraries/arrays/library.h"
#include "check/libraries/keras/library.h"
#include "check/libraries/tensorflow/convert.h"
#include "check/libraries/tensorflow/library.h"
#include "check/values/numbers.h"
#include "check/values/structure.h"
#include "check/workspace/real_names.h"
#include "dtype/promotion/promotion.h"

namespace tensorspec::check::keras {
namespace {

using enum Object::Kind;

const TensorRules& tensorflow_rules() { return kTensorFlow.rules; }

bool is_symbolic_tensor(const Value& value) {
  return value.is<Tensor>() && value.as<Tensor>()->is_symbolic();
}

Value data_of(const Value& value) {
  if (!is_symbolic_tensor(value)) return value;
  Tensor data = *value.as<Tensor>();
  data.library = &kTensorFlow;
  return data;
}

// As JAX promotes, with float32 where only a Python number is a float.
Result<std::vector<Operand>> promote(const Site& site, Operands operands) {
  std::vector<Tensor> tensors;
  std::vector<tensorspec::Operand> types;
  bool has_float_tensor = false;
  for (const Operand& operand : operands) {
    tensors.push_back(TRY(to_tensor({data_of(operand.value), operand.span})));
    types.push_back(tensor_operand(tensors.back().dtype));
    if (is_number(operand.value) && operands.size() > 1) types.back().dtype.reset();
    has_float_tensor = has_float_tensor || is_inexact(types.back().dtype.value_or(DType::kBool));
  }
  if (tensors.empty()) return unmodelled();
  const bool has_tensor =
      std::ranges::any_of(types, [](auto each) { return each.dtype.has_value(); });
  DType type = result_type(types, has_tensor ? Promotion::kJax : Promotion::kJax32)
                   .value_or(tensors[0].dtype);
  if (is_floating(type) && !has_float_tensor) type = DType::kFloat32;
  std::vector<Operand> results;
  for (Tensor& tensor : tensors) {
    const Operand& given = operands[results.size()];
    const bool is_ready = given.value.is<Tensor>() && tensor.dtype == type &&
                          given.value.as<Tensor>()->library == &kTensorFlow;
    if (!takes::is_index(type)) tensor.contents.reset();
    tensor.dtype = type;
    tensor.users_name = site.runtime.users_span_of(given);
    results.push_back({is_ready ? given.value : std::move(tensor), given.span});
  }
  return results;
}

Result<Value> apply_operator(const Site& site, std::string_view symbol, Operands operands) {
  if (symbol == "[]")
    return tensorflow_rules().subscript(site, {data_of(operands[0].value), operands[0].span},
                                        operands[1]);
  const std::vector<Operand> x = TRY(promote(site, operands));
  if (x.size() == 1) return tensorflow_rules().unary_operator(site, symbol, x[0]);
  // TensorFlow has no sum or product of bools, but their type is that of `&`.
  const bool are_bools = is_bool(x[0].value.as<Tensor>()->dtype);
  const std::string_view meant = are_bools && (symbol == "+" || symbol == "*") ? "&" : symbol;
  Tensor result = *TRY(TRY(Call::bind_operator(site, kTensorFlow, meant, x)).run()).as<Tensor>();
  if (symbol == "/" && !is_inexact(x[0].value.as<Tensor>()->dtype)) result.dtype = DType::kFloat32;
  return result;
}

Result<Value> record_operator(const Site& site, std::string_view symbol, Operands operands) {
  Value result = TRY(apply_operator(site, symbol, operands));
  if (std::ranges::none_of(operands, is_symbolic_tensor, &Operand::value)) return result;
  Contents arguments{.values = {Text{symbol}}};
  for (const Operand& operand : operands) arguments.values.push_back(operand.value);
  Heap& heap = site.heap();
  return record_step(heap, result,
                     {find_builtin("_keras", "operate"), heap.make(kTuple, std::move(arguments)),
                      heap.make(kDict)},
                     true);
}

class Keras final : public TensorRules {
 public:
  [[nodiscard]] Result<Tensor> convert(const Site& site, const Operand& operand,
                                       std::optional<DType> dtype) const override {
    return tensorflow_rules().convert(site, {data_of(operand.value), operand.span}, dtype);
  }
  [[nodiscard]] Result<Value> unary_operator(const Site& site, std::string_view symbol,
                                             const Operand& operand) const override {
    return record_operator(site, symbol, {&operand, 1});
  }
  [[nodiscard]] Result<Value> binary_operator(const Site& site, std::string_view symbol,
                                              const Operand& left,
                                              const Operand& right) const override {
    if ((symbol == "==" || symbol == "!=") && (left.value.is<None>() || right.value.is<None>()))
      return Boolean{symbol == "!="};
    return record_operator(site, symbol, std::array{left, right});
  }
  [[nodiscard]] Result<Value> update(const Site& site, std::string_view symbol,
                                     const Operand& tensor, const Operand& other) const override {
    return site.runtime.operate(symbol, tensor, other);
  }
  [[nodiscard]] Result<Value> subscript(const Site& site, const Operand& tensor,
                                        const Operand& index) const override {
    return record_operator(site, "[]", std::array{tensor, index});
  }
  [[nodiscard]] Status assign_item(const Site& site, const Operand& tensor, const Operand& index,
                                   const Operand& value) const override {
    return tensorflow_rules().assign_item(site, tensor, index, value);
  }
  [[nodiscard]] Result<Value> attribute(const Site& site, const Operand& tensor,
                                        std::string_view name) const override {
    if (name == "shape") return tensorflow::static_shape(site, *tensor.value.as<Tensor>(), kTuple);
    return tensorflow_rules().attribute(site, tensor, name);
  }
  [[nodiscard]] Result<Value> module_member(const Site& site, std::string_view module,
                                            std::string_view name) const override {
    const std::string path = cat(module, ".", name);
    if (really_has(module, name)) return site.unknown_at(path);
    site.heap().spend(real_names_of(module).size());
    const std::string near = nearest_real_name(module, name);
    return site.raise("AttributeError", ErrorCode::kUnsupported,
                      cat("Keras 3 has no ", backticked(path), "."),
                      near.empty() ? "" : cat("Did you mean ", module, ".", near, "?"));
  }
};

// The user's name for a tensor among the arguments, or in a list that is one of them.
Span name_of_leaf(const Call& call, const Value& leaf) {
  for (const Operand& given : call.runtime.arguments()) {
    const auto* items = given.value.items();
    for (size_t i = 0; items != nullptr && i < items->size() && i < kMaxRank; ++i) {
      const Span span = call.span_of_item(given, i);
      if ((*items)[i].as<Tensor>() == leaf.as<Tensor>() && span != given.span) return span;
    }
  }
  return call.runtime.users_span_of({leaf});
}

const Keras kRules;

}  // namespace

const Library kKeras = {
    .module = "keras",
    .rules = kRules,
    .precedence = 1,
    .claim_to_inputs = 3,
    .data_library = &kTensorFlow,
    .is_eager = false,
    .usual_integer = DType::kInt32,
    .dialect = explain::Library::kKeras,
};

bool makes_layer_of_function(const Site& site, Operands arguments) {
  const auto holds_symbolic = [](const Operand& argument) {
    const auto* items = argument.value.items();
    return items == nullptr ? is_symbolic_tensor(argument.value)
                            : std::ranges::any_of(*items, is_symbolic_tensor);
  };
  if (!site.runtime.is_in_users_code() || std::ranges::none_of(arguments, holds_symbolic))
    return false;
  const auto is_keras_2 = site.runtime.own_member("keras._releases", "_IS_KERAS_2");
  return is_keras_2.value_or(Value()).integer().value_or(0).is(1);
}

Result<Value> call_as_layer(const Site& site, const Operand& function, Operands arguments) {
  Heap& heap = site.heap();
  std::vector<Operand> data(arguments.begin(), arguments.end());
  Contents positional;
  Contents keywords;
  for (Operand& each : data) {
    (each.keyword.empty() ? positional : keywords).values.push_back(each.value);
    if (!each.keyword.empty()) keywords.keys.emplace_back(Text{each.keyword});
    each.value = TRY(map_leaves(heap, each.value,
                                [](const Value& leaf) -> Result<Value> { return data_of(leaf); }));
  }
  return record_step(heap, TRY(site.runtime.call(function, data)),
                     {function.value, heap.make(kTuple, std::move(positional)),
                      heap.make(kDict, std::move(keywords))},
                     true);
}

Result<Value> operate(const Call& call) {
  return record_operator(call, call[0].value.text().value_or(""), call.rest());
}

Result<Value> promoted(const Call& call) {
  Contents results;
  const bool is_open = std::ranges::any_of(call.rest(), [](const Operand& each) {
    return each.value.is<Tensor>() && each.value.as<Tensor>()->has_open_dtype;
  });
  for (const Operand& each : TRY(promote(call, call.rest()))) {
    results.values.push_back(each.value);
    if (!is_open) continue;
    Tensor open = *each.value.as<Tensor>();
    open.has_open_dtype = true;
    results.values.back() = std::move(open);
  }
  return call.heap().make(kList, std::move(results));
}

// NumPy's arrays become tensors, and floats take the dtype, if there is one. With `rows`, each
// tensor has that many. They all keep the user's names.
Result<Value> converted(const Call& call) {
  const auto floats =
      call.has("dtype") ? std::optional(TRY(call.dtype("dtype", {}))) : std::nullopt;
  const Dim rows = call.has("rows") ? call.sizes().to_dim(TRY(call.size("rows"))) : Dim();
  return map_leaves(call.heap(), call[0].value, [&](const Value& given) -> Result<Value> {
    Value leaf = TRY(call.runtime.call_special(given, "__array__", {}).value_or(given));
    if (!leaf.is<Tensor>()) return leaf;
    Tensor x = *leaf.as<Tensor>();
    if (x.library == &arrays::kTorch) return Unknown{};
    if (x.library == &arrays::kNumPy) {
      x = TRY(to_tensor({leaf}));
      x.classes = leaf.as<Tensor>()->sure_classes();
      x.has_open_dtype = leaf.as<Tensor>()->has_open_dtype;
    }
    if (floats && is_floating(x.dtype) && !x.has_open_dtype) x.dtype = *floats;
    if (call.has("rows") && x.rank() > 0) {
      x.shape->front() = rows;
      x.contents.reset();
    }
    x.users_name = name_of_leaf(call, leaf);
    return x;
  });
}

Result<Value> as_weight(const Call& call) {
  const TensorOperand x = TRY(call.input());
  return Tensor{.dtype = x.dtype, .shape = x.shape, .is_variable = true, .library = &kKeras};
}

Result<Value> as_data(const Call& call) {
  return map_leaves(call.heap(), call[0].value,
                    [](const Value& leaf) -> Result<Value> { return data_of(leaf); });
}

Result<Value> is_symbolic(const Call& call) {
  return Boolean{std::ranges::any_of(leaves_of(call.heap(), call[0].value), is_symbolic_tensor)};
}

}  // namespace tensorspec::check::keras
