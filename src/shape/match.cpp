#include "shape/match.h"

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

std::optional<double> value_of_factor(std::string_view text, const Bindings& bindings) {
  if (const auto found = bindings.find(text); found != bindings.end()) return found->second.size;
  if (text.empty()) return std::nullopt;
  double value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    value = value * 10 + (c - '0');
  }
  return value;
}

// Names and integers, with + - * and //. Empty for anything else, or if a name has no size.
std::optional<int64_t> evaluate(std::string_view formula, const Bindings& bindings) {
  double sum = 0;
  double term = 1;
  bool is_divisor = false;
  for (size_t start = 0, end = 0; end <= formula.size(); ++end) {
    const char sign = end < formula.size() ? formula[end] : '+';
    const bool divides = formula.substr(end).starts_with("//");
    if (sign != '+' && sign != '-' && sign != '*' && !divides) continue;
    const auto factor = value_of_factor(trim(formula.substr(start, end - start)), bindings);
    if (!factor) return std::nullopt;
    term = std::exchange(is_divisor, divides) ? __builtin_trunc(term / *factor) : term * *factor;
    if (divides) ++end;
    start = end + 1;
    if (sign != '*' && !divides) sum += std::exchange(term, sign == '-' ? -1 : 1);
    if (!(__builtin_fabs(sum) + __builtin_fabs(term) <= kMaxSize)) return std::nullopt;
  }
  return static_cast<int64_t>(sum);
}

std::string describe(const Expectation& tensor) {
  return cat(tensor.name, " is ", name_of(tensor.dtype), to_string(tensor.shape),
             ", and its spec is ", tensor.wanted_dtype ? name_of(*tensor.wanted_dtype) : "",
             to_string(tensor.wanted_shape), ".");
}

Failure differs(const Expectation& tensor, std::string_view problem) {
  return fail(ErrorCode::kShapeMismatch, cat(problem, ": ", describe(tensor)));
}

Status match_one(const Expectation& tensor, Bindings& bindings) {
  if (tensor.wanted_dtype && tensor.wanted_dtype != tensor.dtype) {
    return fail(ErrorCode::kDTypeMismatch, cat("Wrong dtype: ", describe(tensor)),
                cat("Convert it: castTensor(tensor, \"", name_of(*tensor.wanted_dtype), "\")."));
  }
  if (!tensor.wanted_shape || !tensor.shape) return {};
  const DimSpan wanted = *tensor.wanted_shape;
  if (wanted.size() != tensor.shape->size()) {
    return differs(tensor, cat("Rank ", tensor.shape->size(), " should be ", wanted.size()));
  }
  for (size_t axis = 0; axis < wanted.size(); ++axis) {
    const Dim actual = (*tensor.shape)[axis];
    if (!actual.known() || wanted[axis].unknown() || wanted[axis] == actual) continue;
    if (wanted[axis].known()) {
      return differs(tensor, cat("Axis ", axis, " is ", actual.size(), " but should be ",
                                 wanted[axis].size()));
    }
    const std::string_view name = wanted[axis].name();
    const Binding first = bindings.try_emplace(name, Binding{actual.size(), &tensor}).first->second;
    if (first.size == actual.size()) continue;
    return differs(tensor, cat(name, " is ", first.size, " in ", first.source->name, " but ",
                               actual.size(), " in ", tensor.name));
  }
  return {};
}

}  // namespace

Result<Bindings> match_specs(std::span<const Expectation> tensors) {
  Bindings bindings;
  for (const Expectation& tensor : tensors) TRY(match_one(tensor, bindings));
  for (const auto& [name, binding] : bindings) {
    const auto value = evaluate(name, bindings);
    if (!value || *value == binding.size) continue;
    return differs(*binding.source, cat(name, " comes to ", *value, " but is ", binding.size,
                                        " in ", binding.source->name));
  }
  return bindings;
}

}  // namespace tensorspec
