// A call of a table's function. The readers of its arguments' values are in arguments.cpp.

#include "check/rules/call.h"

#include <algorithm>

#include "check/rules/registry.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

// That of its first tensor. A library that traces turns lists and plainer arrays into its own.
const Library* library_of_helper(const Site& site, Operands arguments) {
  const Library* found = nullptr;
  for (size_t i = 0; i < arguments.size() && found == nullptr; ++i) {
    const auto* items = arguments[i].value.items();
    const Value& first = items != nullptr && !items->empty() ? items->front() : arguments[i].value;
    if (const auto* tensor = first.as<Tensor>()) found = tensor->library;
  }
  if (found != nullptr && found->precedence > 0) return found;
  const Library* home = library_of_module(site.runtime.running_module().name);
  if (home != nullptr && !home->is_eager)
    return home->data_library != nullptr ? home->data_library : home;
  if (found != nullptr) return found;
  if (home != nullptr) return home;
  static const Library* const usual =
      std::ranges::max(all_libraries(), {},
                       [](const Library* each) { return each->is_eager ? each->precedence : -1; });
  return usual;
}

bool may_be_name(const Value& value) {
  return value.is<Text>() || value.is<None>() || value.is<Unknown>();
}

Parameter parameter_from(std::string_view written) {
  const char mark = written.back();
  if (is_name_part(mark)) return {written, Parameter::kRequired, role_of(written)};
  written.remove_suffix(1);
  if (mark == '=') return {written, Parameter::kOtherKeywords};
  return {written, mark == '*' ? Parameter::kRest : Parameter::kOptional, role_of(written)};
}

}  // namespace

Call::Call(const Site& site, const Builtin& builtin, Operands arguments)
    : Site(site),
      builtin_(&builtin),
      library_(builtin.library != nullptr ? builtin.library : library_of_helper(site, arguments)),
      absent_{None{}, site.span} {
  for (const std::string_view written : builtin.function.parameters)
    parameters_[count_++] = parameter_from(written);
}

Result<Call> Call::bind(const Site& site, const Builtin& builtin, Operands arguments) {
  Call call(site, builtin, arguments);
  const auto parameters = std::span(call.parameters_).first(call.count_);
  if (parameters.size() == 1 && parameters[0].name == "*") {
    call.binding_.rest = arguments;
    return call;
  }
  const bool is_named = builtin.library != nullptr && builtin.library->takes_name_last &&
                        arguments.size() == call.count_ + 1 && arguments.back().keyword.empty() &&
                        may_be_name(arguments.back().value);
  if (is_named) arguments = arguments.first(call.count_);
  auto binding = bind_arguments(parameters, arguments, Keywords::kMayBeLeftOut);
  if (!binding) {
    const auto& [kind, problem, help] = binding.error();
    // The table may not list them all, so only a near miss is surely wrong.
    if (kind == Misfit::Kind::kUnknownKeyword && help.empty())
      return unmodelled(cat("this use of ", call.title()));
    return call.invalid(cat("it ", problem), help);
  }
  call.binding_ = *std::move(binding);
  const bool refuses_none = builtin.library != nullptr && builtin.library->takes_sizes_as_tensors;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_none = call[i].value.is<None>();
    if (is_none && refuses_none && parameters[i].kind == Parameter::kRequired)
      return fail(ErrorCode::kUnknownDimension,
                  cat(backticked(call[i].span), " is None, where a value is needed."),
                  builtin.library->help_for_none_size);
    if (!is_none && builtin.function.parameters.begin()[i].ends_with('!'))
      return unmodelled(cat("the argument ", backticked(parameters[i].name), " of ", call.title()));
  }
  return call;
}

Result<Call> Call::bind_operator(const Site& site, const Library& library, std::string_view symbol,
                                 Operands operands) {
  static const std::vector<const Builtin*> operators = [] {
    std::vector<const Builtin*> found;
    for (const Builtin& builtin : all_builtins()) {
      if (builtin.function.symbol[0] != '\0') found.push_back(&builtin);
    }
    return found;
  }();
  for (const Builtin* builtin : operators) {
    const Function& function = builtin->function;
    if (builtin->library != &library || function.symbol[0] != symbol[0] ||
        function.symbol != symbol)
      continue;
    const auto is_required = [](std::string_view each) { return is_name_part(each.back()); };
    if (std::ranges::count_if(function.parameters, is_required) != std::ssize(operands)) continue;
    Call call = TRY(bind(site, *builtin, operands));
    call.is_operator_ = true;
    return call;
  }
  return fail(ErrorCode::kInvalidArgument, cat(backticked(symbol), " does not apply to a tensor."));
}

std::string Call::title() const {
  if (!runtime.is_in_users_code()) return runtime.subject();
  return is_operator_ ? backticked(function().symbol)
                      : usual_spelling(*function().modules.begin(), name());
}

const Operand& Call::operator[](size_t index) const {
  return parameters_[index].argument == nullptr ? absent_ : *parameters_[index].argument;
}

const Operand& Call::operator[](std::string_view name) const {
  for (size_t index = 0; index < count_; ++index) {
    if (parameters_[index].synonym == name) return (*this)[index];
  }
  return absent_;
}

Failure Call::invalid(std::string_view problem, std::string_view help) const {
  return fail(ErrorCode::kInvalidArgument, with_singulars(cat(title(), ": ", problem, ".")), help);
}

Failure Call::mismatch(std::string_view problem, std::string_view help) const {
  return fail(ErrorCode::kShapeMismatch, with_singulars(cat(title(), ": ", problem, ".")), help);
}

}  // namespace tensorspec::check
