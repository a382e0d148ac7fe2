#include "check/values/numbers.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

Size power(const Size& base, const Size& exponent) {
  const auto count = exponent.value();
  if (!count || *count < 0 || *count > 64) return {};
  Size result = 1;
  for (int64_t i = 0; i < *count; ++i) result = result * base;
  return result;
}

std::optional<double> real_arithmetic(std::string_view symbol, double a, double b) {
  if (symbol == "+") return a + b;
  if (symbol == "-") return a - b;
  if (symbol == "*") return a * b;
  if (symbol == "/") return a / b;
  if (symbol == "//") return std::floor(a / b);
  if (symbol == "%") return a - b * std::floor(a / b);
  return std::pow(a, b);
}

// We assume that a named size is more than 1. Its order against any larger number is unknown.
std::optional<int> order_of(SizeTable& sizes, const Value& a, const Value& b) {
  const auto [x, y] = std::pair(real_value(a), real_value(b));
  if (x && y)
    return std::isnan(*x - *y) && *x != *y
               ? std::nullopt
               : std::optional(static_cast<int>(*x > *y) - static_cast<int>(*x < *y));
  const Size gap = sizes.resolved(a.integer().value_or(Size()) - b.integer().value_or(Size()));
  const auto sign = sizes.sign(gap);
  const int64_t margin = sizes.may_be_one(gap) ? 0 : -1;
  // A quotient may be 0.
  const bool may_vanish = sizes.has_variable(gap) && !sizes.quotients_in(gap).empty();
  return gap.value() || (sign && !may_vanish && gap.constant() * *sign >= margin) ? sign
                                                                                  : std::nullopt;
}

Value compare(SizeTable& sizes, std::string_view symbol, const Value& a, const Value& b) {
  const auto order = order_of(sizes, a, b);
  if (!order) return Boolean{};
  if (symbol == "!=") return Boolean{*order != 0};
  return Boolean{symbol.contains(*order < 0 ? '<' : *order > 0 ? '>' : '=')};
}

Result<Value> bitwise(std::string_view symbol, const Value& a, const Value& b) {
  if (!a.integer() || !b.integer())
    return fail(ErrorCode::kDTypeMismatch,
                cat(backticked(symbol), " takes ints and bools, not floats."));
  const auto x = a.integer().and_then(&Size::value);
  const auto y = b.integer().and_then(&Size::value);
  if (!x || !y) return a.is<Boolean>() && b.is<Boolean>() ? Value(Boolean{}) : Size();
  if (symbol == "<<" || symbol == ">>") {
    const Size factor = power(2, *y);
    return symbol == "<<" ? *x * factor : factor.value() ? Size(*x >> *y) : Size();
  }
  const int64_t bits = symbol == "&" ? *x & *y : symbol == "|" ? *x | *y : *x ^ *y;
  return a.is<Boolean>() && b.is<Boolean>() ? Value(Boolean{bits != 0}) : Value(Size(bits));
}

}  // namespace

std::optional<bool> equal_numbers(const Value& a, const Value& b) {
  const auto [x, y] = std::pair(real_value(a), real_value(b));
  if (x && y) return x == y;
  const Size gap = a.integer().value_or(Size()) - b.integer().value_or(Size());
  return gap.value().transform([](int64_t difference) { return difference == 0; });
}

bool is_number(const Value& value) {
  return value.is<Size>() || value.is<Real>() || value.is<Boolean>();
}

Value python_scalar(const Value& value) {
  const auto* tensor = value.as<Tensor>();
  if (tensor == nullptr || !tensor->is_scalar() || !tensor->library->is_eager ||
      tensor->has_open_dtype)
    return value;
  if (is_inexact(tensor->dtype)) return Real{tensor->real, is_complex(tensor->dtype)};
  const Size whole = tensor->contents ? tensor->contents->front() : Size();
  if (!is_bool(tensor->dtype)) return whole;
  return Boolean{whole.value().transform([](int64_t x) { return x != 0; })};
}

std::optional<double> real_value(const Value& value) {
  if (const auto* real = value.as<Real>()) return real->value;
  return value.integer().and_then(&Size::value).transform([](int64_t x) {
    return static_cast<double>(x);
  });
}

Size integer_arithmetic(SizeTable& sizes, std::string_view symbol, const Size& a, const Size& b) {
  if (symbol == "+") return a + b;
  if (symbol == "-") return a - b;
  if (symbol == "*") return a * b;
  if (symbol == "//") return sizes.floor_divide(a, b);
  if (symbol == "%") return a - b * sizes.floor_divide(a, b);
  return symbol == "**" ? power(a, b) : Size();
}

Size length_of_range(SizeTable& sizes, const Object& range) {
  const auto part = [&](size_t index) {
    return range.contents.values[index].integer().value_or(Size());
  };
  const auto direction = sizes.sign(part(2));
  if (!direction) return {};
  const Size distance = (part(1) - part(0)) * *direction;
  return sizes.is_negative(distance) ? 0 : sizes.ceil_divide(distance, part(2) * *direction);
}

Result<Value> number_operator(SizeTable& sizes, std::string_view symbol, const Value& a,
                              const Value& b) {
  if (symbol == "@")
    return fail(ErrorCode::kInvalidArgument, "`@` multiplies matrices, not numbers.");
  if (is_one_of(symbol, {"<", "<=", ">", ">=", "==", "!="})) return compare(sizes, symbol, a, b);
  if (is_one_of(symbol, {"&", "|", "^", "<<", ">>"})) return bitwise(symbol, a, b);
  const auto [x, y] = std::pair(real_value(a), real_value(b));
  if (y == 0.0 && is_one_of(symbol, {"/", "//", "%"}))
    return fail(ErrorCode::kInvalidArgument, "This divides by zero.");
  const auto [m, n] = std::pair(a.integer(), b.integer());
  if (m && n && symbol != "/" && !(symbol == "**" && sizes.is_negative(*n))) {
    return integer_arithmetic(sizes, symbol, *m, *n);
  }
  const auto is_complex = [](const Value& v) { return v.is<Real>() && v.as<Real>()->is_complex; };
  return Real{x && y ? real_arithmetic(symbol, *x, *y) : std::nullopt,
              is_complex(a) || is_complex(b)};
}

}  // namespace tensorspec::check
