#include <algorithm>

#include "check/libraries/arrays/library.h"
#include "check/rules/open_ranks.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"

namespace tensorspec::check::arrays {
namespace {

using enum Object::Kind;

Result<Value> shape_of(const Site& site, const Value& value) {
  const Tensor& tensor = *value.as<Tensor>();
  if (!tensor.shape) return open_shape_of(site, value);
  std::vector<Value> items;
  items.reserve(tensor.rank());
  for (const Dim dim : *tensor.shape) items.emplace_back(site.sizes().to_size(dim));
  Object* shape = site.heap().make(kTuple, {.values = std::move(items)});
  shape->name = "shape";
  return shape;
}

std::string advice_for(Heap& heap, const Traits& traits, std::string_view owner,
                       std::string_view name) {
  const std::string tensors = cat(traits.library->module, ".", traits.type);
  const auto has = [&](std::string_view home, std::string_view each) {
    return std::ranges::binary_search(real_names_of(home), each);
  };
  std::string_view meant = name;
  for (const auto* word = traits.synonyms.begin(); word != traits.synonyms.end(); word += 2) {
    if (name == word[0]) meant = word[1];
  }
  for (const std::string& home :
       {cat(owner), cat(traits.library->module), tensors, cat(traits.library->module, ".nn"),
        cat(traits.library->module, ".nn.functional"), cat(traits.library->module, ".linalg"),
        cat(traits.library->module, ".random")}) {
    if (has(home, meant))
      return home == tensors ? cat("Write x.", meant, ".")
                             : cat("Write ", usual_spelling(home, meant), ".");
  }
  heap.spend(real_names_of(owner).size());
  const std::string near = nearest_real_name(owner, name);
  if (near.empty()) return "";
  return cat("Did you mean ", owner == tensors ? cat(".", near) : usual_spelling(owner, near), "?");
}

}  // namespace

const Traits& traits_of(const Library& library) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): these two have such rules.
  return static_cast<const ArrayRules&>((&library == &kNumPy ? kNumPy : kTorch).rules).traits;
}

Result<Tensor> ArrayRules::convert(const Site& site, const Operand& operand,
                                   std::optional<DType> /*dtype*/) const {
  const Value& value = operand.value;
  const auto* tensor = value.as<Tensor>();
  if (tensor != nullptr && tensor->library == traits.library) return *tensor;
  // NumPy's functions may give a table for a table, so an unknown operand does not become an array.
  if (value.is<Unknown>())
    return traits.library == &kTorch ? site.runtime.need_tensor(value, kTorch, Need::kTensor)
                                     : unmodelled();
  if (tensor != nullptr && traits.library == &kNumPy && !tensor->library->is_eager &&
      !tensor->is_symbolic())
    return pack(site, *traits.library, operand);
  const Object* instance = object_of(value, kInstance);
  if ((tensor != nullptr && tensor->library != &kNumPy) ||
      (instance != nullptr && layer_of(value) == nullptr))
    return unmodelled(
        cat(backticked(operand.span), " as an operand of ", traits.library->module, "'s"));
  if (traits.library == &kNumPy) return pack(site, *traits.library, operand);

  std::string help;
  const auto* items = value.items();
  const bool holds_outputs = object_of(value, kTuple) != nullptr && items != nullptr &&
                             !items->empty() && items->front().is<Tensor>();
  const TensorOperand written{{}, operand.span};
  if (tensor != nullptr)
    help = site.propose(written.rewritten(cat("torch.from_numpy(", operand.span, ")")));
  if (holds_outputs)
    help = cat("The output comes first in the tuple. ",
               site.propose(written.rewritten(cat(written.grouped(), "[0]"))));
  return fail(ErrorCode::kInvalidArgument,
              cat(site.runtime.subject(), " needs a tensor, but ", backticked(operand.span), " is ",
                  tensor != nullptr ? "a NumPy array" : describe(value), "."),
              help.empty() || !operand.span.is_in_project() ? advice_on_non_tensor(value) : help);
}

Result<Value> ArrayRules::attribute(const Site& site, const Operand& owner,
                                    std::string_view name) const {
  const Tensor& tensor = *owner.value.as<Tensor>();
  if (name == "shape") return shape_of(site, owner.value);
  if (name == "dtype") return tensor.dtype;
  if (name == "ndim") return tensor.shape ? Size(std::ssize(*tensor.shape)) : Size();

  Runtime& runtime = site.runtime;
  const auto method = [&](const Value& function) {
    return site.heap().make(kMethod, {.values = {function, owner.value}});
  };
  const std::string type_name = cat(traits.library->module, ".", traits.type);
  if (const Builtin* own = find_builtin(type_name, name)) return method(own);
  Object* type = runtime.own_member(traits.library->module, traits.type).value_or(Value()).object();
  if (type == nullptr) return Unknown{};
  if (const Value* member = type->inherit(name))
    return runtime.bind_to(Value(*member), owner.value, *type);
  if (!really_has(type_name, name)) {
    if (may_hold_objects(tensor)) return unmodelled();
    // A NumPy scalar is also a Python number.
    if (tensor.library == &kNumPy && is_one_of(name, {"is_integer", "bit_count"})) return Unknown{};
    return site.raise("AttributeError", ErrorCode::kMissingAttribute,
                      cat(backticked(owner.span), " is ",
                          tensor.library == &kTorch ? "a PyTorch tensor" : "a NumPy array",
                          ", which has no ", backticked(cat(".", name)), "."),
                      advice_for(site.heap(), traits, type_name, name));
  }
  // Most methods are the module's function of that name, and `add_` is `add` in place.
  if (const auto function =
          name.starts_with('_') ? std::nullopt : runtime.own_member(traits.library->module, name))
    return method(*function);
  if (name.ends_with('_') && !name.starts_with('_')) {
    return runtime.call({runtime.own_member(traits.methods, "_in_place").value_or(Value())},
                        std::array{owner, Operand{Text{name.substr(0, name.size() - 1)}}});
  }
  return site.unknown_at(cat(type_name, ".", name));
}

Result<Value> ArrayRules::module_member(const Site& site, std::string_view module,
                                        std::string_view name) const {
  const bool exists = really_has(module, name);
  if (const auto type =
          exists && module == traits.library->module ? traits.dtype_named(name) : std::nullopt)
    return *type;
  if (exists) return site.unknown_at(cat(module, ".", name));
  return site.raise("AttributeError", ErrorCode::kUnsupported,
                    cat("There is no ", backticked(usual_spelling(module, name)), "."),
                    advice_for(site.heap(), traits, module, name));
}

Result<bool> ArrayRules::set_attribute(const Site& site, const Operand& tensor,
                                       std::string_view name, const Value& value) const {
  const auto setter = site.runtime.own_member(traits.methods, cat("_set_", name));
  if (setter) TRY(site.runtime.call({*setter}, std::array{tensor, Operand{value, site.span}}));
  return setter || name == "grad";
}

std::optional<bool> ArrayRules::is_instance(const Tensor& tensor, std::string_view type) const {
  if (traits.library == &kTorch && type == "Parameter") return tensor.is_variable;
  // Without axes, it is an array or a scalar, and a float64 scalar is a float too.
  if (traits.library == &kNumPy && tensor.rank() == 0 && (type == traits.type || type == "float"))
    return std::nullopt;
  return type == traits.type;
}

Value ArrayRules::type_of(const Site& site, const Tensor& tensor) const {
  if (traits.library == &kNumPy && tensor.rank() == 0) return Unknown{};
  const auto type = tensor.is_variable
                        ? site.runtime.own_member("torch.nn", "Parameter")
                        : site.runtime.own_member(traits.library->module, traits.type);
  return type.value_or(Value());
}

}  // namespace tensorspec::check::arrays
