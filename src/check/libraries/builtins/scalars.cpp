#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/limits.h"
#include "base/text.h"
#include "check/libraries/builtins/library.h"
#include "check/values/numbers.h"
#include "python/literals.h"

namespace tensorspec::check::builtins {
namespace {

Size whole(std::optional<double> real) {
  return real && std::abs(*real) <= kMaxSize ? Size(static_cast<int64_t>(*real)) : Size();
}

// As `float` reads it; empty for any spelling but the plain ones.
std::optional<double> number_in(std::string_view text) {
  const double sign = strip_prefix(text, "-") ? -1 : 1;
  if (is_one_of(upper_case(text), {"INF", "INFINITY"})) return sign * INFINITY;
  if (upper_case(text) == "NAN") return NAN;
  const std::string_view digits = text.substr(0, text.find('e'));
  const bool is_plain = text.find_first_not_of("0123456789.e-") == std::string_view::npos &&
                        !digits.empty() && !digits.contains('-') &&
                        std::ranges::count(text, '.') < 2 && is_digit(text.back());
  return (is_plain ? python::read_number(text) : std::nullopt)
      .transform([&](python::Number number) { return sign * number.value; });
}

// A number; or what may be one, as an unknown one.
Result<Value> read_number(const Call& call) {
  Value value = call.is_given("x") ? python_scalar(call[0].value) : Size(0);
  if (is_number(value)) return value;
  if (const auto text = value.text()) return Real{number_in(*text)};
  const auto* tensor = value.as<Tensor>();
  const bool is_one = tensor != nullptr && std::ranges::none_of(tensor->dims(), [](Dim dim) {
                        return dim.exceeds(1) || (dim.named() && !SizeTable::has_variable(dim));
                      });
  if (is_one && tensor->contents && tensor->contents->size() == 1 && is_integer(tensor->dtype))
    return tensor->contents->front();
  if (is_one || value.is<Unknown>() || value.is<Text>() ||
      object_of(value, Object::kInstance) != nullptr)
    return Real{};
  return call.invalid(cat("it takes a number, not ", describe(value)));
}

}  // namespace

double real_function_at(std::string_view name, double x) {
  if (name == "sqrt") return std::sqrt(x);
  if (name == "exp") return std::exp(x);
  if (name == "log") return std::log(x);
  if (name == "log2") return std::log2(x);
  if (name == "log10") return std::log10(x);
  if (name == "round" || name == "rint") return std::nearbyint(x);
  if (name == "abs") return std::abs(x);
  if (name == "floor") return std::floor(x);
  // No size depends on the trigonometric ones.
  return name == "ceil" ? std::ceil(x) : NAN;
}

Result<Value> to_integer(const Call& call) {
  const Value number = TRY(read_number(call));
  return number.integer().value_or(whole(real_value(number)));
}

Result<Value> to_real(const Call& call) { return Real{real_value(TRY(read_number(call)))}; }
Result<Value> to_boolean(const Call& call) { return Boolean{TRY(call.runtime.truth_of(call[0]))}; }

Result<Value> to_text(const Call& call) {
  if (auto own = call.runtime.call_special(call[0].value, "__str__", {})) return *std::move(own);
  const auto text = call.is_given("object") ? text_of(call[0].value) : "";
  return text ? call.heap().text(*text) : kSomeText;
}

Result<Value> real_function(const Call& call) {
  const Value number = TRY(read_number(call));
  const bool rounds = call.name() == "floor" || call.name() == "ceil";
  if (rounds && number.integer()) return *number.integer();
  double result = real_function_at(call.name(), real_value(number).value_or(NAN));
  if (call.has("base")) result /= std::log(real_value(call["base"].value).value_or(NAN));
  return rounds ? Value(whole(result))
                : Real{std::isnan(result) ? std::nullopt : std::optional(result)};
}

// False for a condition that may or may not hold.
Result<Value> surely(const Call& call) {
  return Boolean{TRY(call.runtime.truth_of(call[0])) == true};
}

// Whether it is an int whose value is known.
Result<Value> is_plain(const Call& call) {
  return Boolean{call[0].value.plain_integer().has_value()};
}

Result<Value> some_value(const Call& /*call*/) { return Unknown{}; }
Result<Value> some_text(const Call& /*call*/) { return kSomeText; }
Result<Value> some_integer(const Call& /*call*/) { return Size(); }
Result<Value> some_real(const Call& /*call*/) { return Real{}; }
Result<Value> some_boolean(const Call& /*call*/) { return Boolean{}; }

}  // namespace tensorspec::check::builtins
