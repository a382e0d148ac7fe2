#include "check/call.h"

#include <algorithm>

#include "base/limits.h"
#include "base/nearest.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

bool is_fully_known(const Value& value) {
  if (const auto integer = value.integer()) return !integer->unknown();
  return value.is<Text>() ? value.text().has_value() : !value.is<Unknown>();
}

}  // namespace

std::string Function::path_in(std::string_view module) const {
  return module == "builtins" ? name : cat(module, ".", name);
}

Call::Call(const Site& site, const Function& function)
    : Site(site), function_(&function), absent_{None{}, site.span} {
  for (const std::string_view written : function.parameters) {
    Parameter& parameter = parameters_[count_++];
    parameter.name = written;
    if (is_name_part(parameter.name.back())) continue;
    parameter.mark = parameter.name.back();
    parameter.name.remove_suffix(1);
  }
}

Result<Call> Call::bind(const Site& site, const Builtin& builtin, Operands arguments) {
  Call call(site, builtin.function);
  const auto parameters = std::span(call.parameters_).first(call.count_);
  size_t positional = 0;
  while (positional < arguments.size() && arguments[positional].keyword.empty()) ++positional;
  for (size_t index = 0; index < positional && call.rest_.empty(); ++index) {
    if (index == parameters.size())
      return call.invalid(cat("it takes at most ",
                              count_of(static_cast<int64_t>(index), "argument"), " by position"));
    parameters[index].argument = &arguments[index];
    if (parameters[index].mark == '*') call.rest_ = arguments.subspan(index, positional - index);
  }
  for (const Operand& argument : arguments.subspan(positional)) TRY(call.bind_keyword(argument));
  for (const Parameter& parameter : parameters) {
    if (parameter.mark == '\0' && parameter.argument == nullptr)
      return call.invalid(cat("the argument ", backticked(parameter.name), " is missing"));
    if (parameter.mark == '\0' && !builtin.is_pythons && !call.has(parameter.name)) {
      return fail(ErrorCode::kUnknownDimension,
                  cat(backticked(parameter.argument->span), " is None, where a value is needed."),
                  kNoneAdvice);
    }
    if (parameter.mark == '!' && call.has(parameter.name)) {
      return unmodelled(cat("the argument ", backticked(parameter.name), " of ", call.title()));
    }
  }
  return call;
}

Status Call::bind_keyword(const Operand& argument) {
  Nearest nearest(argument.keyword);
  for (Parameter& parameter : std::span(parameters_).first(count_)) {
    if (parameter.name != argument.keyword) continue;
    if (std::exchange(parameter.argument, &argument) == nullptr) return {};
    return invalid(cat(backticked(parameter.name), " is given twice"));
  }
  if (argument.keyword == "name") return {};
  for (const Parameter& parameter : std::span(parameters_).first(count_)) {
    nearest.consider(parameter.name);
    // PyTorch's word for it.
    if (parameter.name == "axis") nearest.consider("dim", parameter.name);
  }
  // The table may not list them all, so only a near miss is surely wrong.
  if (nearest.best().empty())
    return unmodelled(cat("the argument ", backticked(argument.keyword), " of ", title()));
  return invalid(cat("it has no parameter ", backticked(argument.keyword)), nearest.suggestion());
}

std::string Call::title() const {
  return is_operator_ ? backticked(function_->symbol) : function_->path();
}

const Operand& Call::operator[](size_t index) const {
  return parameters_[index].argument == nullptr ? absent_ : *parameters_[index].argument;
}

const Operand& Call::operator[](std::string_view name) const {
  for (size_t index = 0; index < count_; ++index) {
    if (parameters_[index].name == name) return (*this)[index];
  }
  return absent_;
}

Failure Call::invalid(std::string_view problem, std::string_view help) const {
  return fail(ErrorCode::kInvalidArgument, cat(title(), ": ", problem, "."), help);
}

Failure Call::mismatch(std::string_view problem, std::string_view help) const {
  return fail(ErrorCode::kShapeMismatch, cat(title(), ": ", problem, "."), help);
}

Result<TensorOperand> Call::input() const { return tensor(parameters_[0].name, function_->takes); }

Result<TensorOperand> Call::tensor(std::string_view name, std::optional<DType> dtype) const {
  const Operand& argument = (*this)[name];
  return TensorOperand{TRY(to_tensor(argument, dtype)), argument.span};
}

Result<TensorOperand> Call::tensor(std::string_view name, const DTypeSet& allowed) const {
  TensorOperand result = TRY(tensor(name));
  if (allowed.has(result.dtype)) return result;
  const bool is_main = &allowed == &function_->takes;
  TRY(require_dtype(is_main ? title() : cat("For ", backticked(name), ", ", title()), allowed,
                    result, result.span));
  return result;
}

Result<DType> Call::dtype(std::string_view name, std::optional<DType> fallback,
                          const DTypeSet& allowed) const {
  const Value& value = (*this)[name].value;
  std::optional<DType> type = value.is<None>() ? fallback : std::nullopt;
  if (const auto* given = value.as<DType>()) type = *given;
  if (!is_fully_known(value)) return unmodelled();
  if (const auto* text = value.as<Text>()) {
    const auto found = find_by_name(text->value);
    if (!found) return unknown_dtype(text->value);
    type = found->base;
  }
  if (const Builtin* builtin = value.builtin()) {
    if (const auto found = find_by_name(builtin->function.name)) type = found->base;
  }
  if (!type)
    return invalid(
        cat(backticked(name), " must be a dtype such as tf.float32, not ", describe(value)));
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
  const Value& given = (*this)[name].value;
  if (given.is<Unknown>() || (given.object() != nullptr && given.object()->contents.is_open))
    return std::nullopt;
  const TensorOperand list = TRY(tensor(name));
  if (list.rank() == 1 && list.dims()[0].is(0)) return std::vector<Size>();
  if (!takes::is_index(list.dtype)) {
    return fail(ErrorCode::kDTypeMismatch,
                cat(title(), ": ", backticked(name), " must hold int32 or int64, but ",
                    list.statement(), "."),
                list.span.contains('/') ? "In Python, / gives a float; use // for sizes." : "");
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
  if (list && TRY(tensor(name)).rank() > 0)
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
    if (!number) return unmodelled(cat(title(), " with no plain number for ", backticked(name)));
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
  const auto count = static_cast<int64_t>(tensor.rank() + added);
  if (axis >= -count && axis < count) return axis < 0 ? axis + count : axis;
  return mismatch(cat("axis ", axis, " is out of range, because ", tensor.statement()),
                  count == 0 ? "A scalar has no axes."
                             : cat("The axis runs from ", -count, " to ", count - 1, "."));
}

Status Call::require_rank(const TensorOperand& tensor, size_t least, size_t most) const {
  if (!tensor.shape || (tensor.rank() >= least && tensor.rank() <= most)) return {};
  return mismatch(cat("it needs rank ", least, least == most ? "" : " or more", " here, but ",
                      tensor.statement()));
}

}  // namespace tensorspec::check
