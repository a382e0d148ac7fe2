// Reading a call's arguments as tensors, dtypes, sizes and axes.

#include <algorithm>

#include "check/rules/call.h"
#include "check/rules/registry.h"

namespace tensorspec::check {
namespace {

bool is_fully_known(const Value& value) {
  if (const auto integer = value.integer()) return !integer->unknown();
  return value.is<Text>() ? value.text().has_value() : !value.is<Unknown>();
}

// Python's own types, and codes such as "f4".
std::optional<DType> dtype_of_arrays(std::string_view name) {
  using enum DType;
  for (const auto& [spelling, type] :
       std::initializer_list<std::pair<std::string_view, DType>>{{"int", kInt64},
                                                                 {"float", kFloat64},
                                                                 {"f4", kFloat32},
                                                                 {"f8", kFloat64},
                                                                 {"i4", kInt32},
                                                                 {"i8", kInt64},
                                                                 {"u1", kUInt8}}) {
    if (name == spelling) return type;
  }
  return find_by_name(name).transform([](DataType type) { return type.base; });
}

bool takes_sizes_as_tensors(const Builtin& builtin) {
  return builtin.library != nullptr && builtin.library->takes_sizes_as_tensors;
}

// Whether it is an instance that can stand for an int.
bool has_index(const Value& value) {
  const Object* instance = object_of(value, Object::kInstance);
  return instance != nullptr && instance->parent->inherit("__index__") != nullptr;
}

// An int, or an integer tensor that may have just one element.
std::optional<Size> one_size(const Value& value) {
  if (value.is<Unknown>()) return Size();
  const auto* tensor = value.as<Tensor>();
  if (tensor == nullptr) return value.integer();
  if (is_inexact(tensor->dtype) ||
      std::ranges::any_of(tensor->dims(), [](Dim dim) { return dim.exceeds(1); }))
    return std::nullopt;
  return tensor->contents && tensor->contents->size() == 1 ? tensor->contents->front() : Size();
}

}  // namespace

Result<TensorOperand> Call::input() const { return tensor(parameter(0), function().takes); }

Result<TensorOperand> Call::tensor(std::string_view name, std::optional<DType> dtype) const {
  const Operand& argument = (*this)[name];
  return TensorOperand{TRY(library_->rules.convert(*this, argument, dtype)), argument.span};
}

Result<TensorOperand> Call::tensor(std::string_view name, const DTypeSet& allowed) const {
  TensorOperand result = TRY(tensor(name));
  TRY(require_dtype(result, allowed, &allowed == &function().takes ? "" : name));
  return result;
}

Status Call::require_dtype(const TensorOperand& tensor, const DTypeSet& allowed,
                           std::string_view parameter) const {
  if (allowed.has(tensor.dtype)) return {};
  std::string help;
  for (const DType target : {DType::kFloat32, library_->usual_integer, DType::kBool}) {
    if (!allowed.has(target) || !tensor.span.is_in_project()) continue;
    help = advise_cast(tensor, tensor.span, target);
    if (!tensor.history.is_bool_by_accident) advice().fixes.push_back(cast_of(tensor, target));
    break;
  }
  return fail(ErrorCode::kDTypeMismatch,
              cat(parameter.empty() ? "" : cat("For ", backticked(parameter), ", "), title(),
                  " takes ", allowed.description, ", but ", tensor.statement(), "."),
              help);
}

Result<DType> Call::dtype(std::string_view name, std::optional<DType> fallback,
                          const DTypeSet& allowed) const {
  const Value& value = (*this)[name].value;
  std::optional<DType> type = value.is<None>() ? fallback : std::nullopt;
  if (const auto* given = value.as<DType>()) type = *given;
  if (!is_fully_known(value)) return unmodelled();
  if (library_->is_eager && !type && !value.is<None>()) {
    type = dtype_of_arrays(value.builtin() != nullptr ? value.builtin()->name
                                                      : value.text().value_or(""));
    if (!type && !value.integer())
      return unmodelled(cat("the dtype ", backticked((*this)[name].span)));
  } else if (const auto* text = value.as<Text>()) {
    const auto found = find_by_name(text->value);
    if (!found) return unknown_dtype(text->value);
    type = found->base;
  } else if (const Builtin* builtin = value.builtin()) {
    if (const auto found = find_by_name(builtin->name)) type = found->base;
  }
  if (!type)
    return invalid(cat(backticked(name), " must be a dtype such as float32, not ", describe(value)),
                   value.integer() ? library_->help_for_size_as_dtype : "");
  if (allowed.has(*type)) return *type;
  return fail(ErrorCode::kDTypeMismatch,
              cat(title(), " makes ", allowed.description, ", not ", name_of(*type), "."));
}

Result<bool> Call::flag(std::string_view name) const {
  if (!has(name)) return false;
  if (!is_fully_known((*this)[name].value)) return unmodelled();
  const auto number = (*this)[name].value.integer();
  if (!number) return invalid(cat(backticked(name), " must be True or False"));
  return !number->is(0);
}

Result<std::string_view> Call::choice(std::string_view name, Words choices) const {
  if (!is_fully_known((*this)[name].value)) return unmodelled();
  const auto* text = (*this)[name].value.as<Text>();
  if (text != nullptr && is_one_of(text->value, choices)) return text->value;
  if (!has(name)) return *choices.begin();
  const std::string upper = text == nullptr ? "" : upper_case(text->value);
  return invalid(cat(backticked(name), " must be one of: ", listed(choices)),
                 is_one_of(upper, choices) ? cat("Did you mean \"", upper, "\"?") : "");
}

Result<std::optional<std::vector<Size>>> Call::size_list(std::string_view name) const {
  const bool is_spread = rest().size() > 1 && &(*this)[name] == rest().data();
  const Operand given{runtime.as_sizes((*this)[name].value, is_spread), (*this)[name].span};
  const Object* object = given.value.object();
  if (!is_spread && (given.value.is<Unknown>() || (object != nullptr && object->contents.is_open)))
    return std::nullopt;
  const auto* written = given.value.items();
  const bool has_gaps = written != nullptr && std::ranges::any_of(*written, &Value::is<Unknown>);
  const bool is_guessed = (*this)[name].value.is<Unknown>();
  if ((takes_sizes_as_tensors(*builtin_) && !has_gaps && !is_guessed) ||
      (!is_spread && given.value.is<Tensor>()))
    return sizes_in_tensor(name);
  std::vector<Value> items;
  if (is_spread) {
    for (const Operand& each : rest()) items.push_back(each.value);
  } else if (object != nullptr && !has_index(given.value)) {
    Items listed = TRY(runtime.items_of(given));
    if (listed.is_open) return std::nullopt;
    items = std::move(listed.values);
  } else if (is_given(name)) {
    items.push_back(given.value);
  }
  std::vector<Size> list;
  list.reserve(items.size());
  for (Value& item : items) {
    if (auto index = has_index(item) ? runtime.call_special(item, "__index__", {}) : std::nullopt)
      item = TRY(*std::move(index));
    auto size =
        item.is<None>() && !library_->is_eager ? Size() : one_size(runtime.as_sizes(item, true));
    if (!size)
      return invalid(cat("it takes whole numbers here, not ", describe(item)),
                     item.is<Real>() ? kDivisionAdvice : "");
    list.push_back(*std::move(size));
  }
  return list;
}

Result<std::optional<std::vector<Size>>> Call::sizes_in_tensor(std::string_view name) const {
  const Operand& given = (*this)[name];
  const TensorOperand list = given.value.is<Tensor>()
                                 ? TensorOperand{*given.value.as<Tensor>(), given.span}
                                 : TRY(tensor(name));
  if (list.rank() == 1 && list.dims()[0].is(0)) return std::vector<Size>();
  if (library_->takes_sizes_as_tensors ? !takes::is_index(list.dtype) : !is_integer(list.dtype)) {
    return fail(ErrorCode::kDTypeMismatch,
                cat(title(), ": ", backticked(name), " must hold int32 or int64, but ",
                    list.statement(), "."),
                list.span.text().contains('/') ? kDivisionAdvice : "");
  }
  if (list.rank() > 1)
    return mismatch(cat(backticked(name), " must be a flat list, but ", list.statement()));
  if (list.contents) return list.contents;
  if (!list.shape || (list.rank() == 1 && !list.dims()[0].known())) return std::nullopt;
  const int64_t length = list.rank() == 0 ? 1 : list.dims()[0].size();
  if (std::cmp_greater(length, kMaxContents))
    return fail(ErrorCode::kLimitExceeded,
                cat(backticked(name), " is over the limit of ", kMaxContents, " sizes."));
  return std::vector<Size>(length);
}

Result<Size> Call::size(std::string_view name) const {
  const auto list = TRY(size_list(name));
  if (list &&
      (takes_sizes_as_tensors(*builtin_) ? TRY(tensor(name)).rank() > 0 : list->size() != 1))
    return mismatch(cat(backticked(name), " must be one integer, not a list"));
  return list ? list->front() : Size();
}

Result<Shape> Call::shape(std::string_view name) const {
  const auto list = TRY(size_list(name));
  if (!list) return Shape();
  Dims dims;
  for (const Size& size : *list) {
    if (sizes().is_negative(size))
      return invalid(
          cat(backticked(name), " holds ", sizes().spell(size), ", but a size cannot be negative"));
    dims.push_back(sizes().to_dim(size));
  }
  return dims;
}

Result<std::vector<int64_t>> Call::integers(std::string_view name) const {
  const auto list = TRY(size_list(name));
  std::vector<int64_t> numbers;
  for (const Size& size : list.value_or(std::vector<Size>(1))) {
    const auto number = size.value();
    if (!number)
      return unmodelled(runtime.is_in_users_code()
                            ? cat(title(), " with no plain number for ", backticked(name))
                            : cat("this use of ", title()));
    numbers.push_back(*number);
  }
  return numbers;
}

Result<int64_t> Call::integer(std::string_view name, int64_t fallback) const {
  if (!has(name)) return fallback;
  const auto* plain = (*this)[name].value.as<Size>();
  if (const auto number = plain == nullptr ? std::nullopt : plain->value()) return *number;
  const auto numbers = TRY(integers(name));
  if (numbers.size() != 1) return invalid(cat(backticked(name), " must be one integer"));
  return numbers[0];
}

Result<size_t> Call::axis_of(const TensorOperand& tensor, int64_t axis, size_t added) const {
  const auto count = std::max<int64_t>(static_cast<int64_t>(tensor.rank() + added),
                                       library_->blurs_scalars ? 1 : 0);
  if (axis >= -count && axis < count) return axis < 0 ? axis + count : axis;
  return mismatch(cat("axis ", axis, " is out of range, because ", tensor.statement()),
                  count == 0 ? "A scalar has no axes."
                             : cat("The axis runs from ", -count, " to ", count - 1, "."));
}

Result<std::vector<int>> Call::distinct_axes(const TensorOperand& tensor,
                                             std::span<const int64_t> axes, size_t added) const {
  std::vector<int> found;
  for (const int64_t given : axes) {
    const auto axis = static_cast<int>(TRY(axis_of(tensor, given, added)));
    if (std::ranges::contains(found, axis)) return invalid(cat("axis ", given, " is listed twice"));
    found.push_back(axis);
  }
  return found;
}

Status Call::require_rank(const TensorOperand& tensor, size_t least, size_t most) const {
  if (!tensor.shape || (tensor.rank() >= least && tensor.rank() <= most)) return {};
  return mismatch(cat("it needs rank ", least,
                      least == most      ? ""
                      : most == SIZE_MAX ? " or more"
                                         : cat(most == least + 1 ? " or " : " to ", most),
                      " here, but ", tensor.statement()));
}

}  // namespace tensorspec::check
