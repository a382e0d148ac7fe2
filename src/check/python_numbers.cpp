#include "check/python_numbers.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

std::optional<Size> read_integer(std::string_view digits) {
  int base = 10;
  if (strip_prefix(digits, "0x")) base = 16;
  if (base == 10 && strip_prefix(digits, "0o")) base = 8;
  if (base == 10 && strip_prefix(digits, "0b")) base = 2;
  Size value = 0;
  for (const char digit : digits) {
    if (digit_value(digit) >= base) return std::nullopt;
    value = value * base + digit_value(digit);
  }
  return digits.empty() ? std::nullopt : std::optional(value);
}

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

Result<Value> compare(SizeTable& sizes, std::string_view symbol, const Value& a, const Value& b) {
  const auto [x, y] = std::pair(real_value(a), real_value(b));
  std::optional<int> order =
      sizes.sign(a.integer().value_or(Size()) - b.integer().value_or(Size()));
  if (x && y) order = static_cast<int>(*x > *y) - static_cast<int>(*x < *y);
  if (!order)
    return fail(ErrorCode::kUnsupported, "The outcome of this comparison depends on the sizes.");
  if (symbol == "!=") return Boolean{*order != 0};
  return Boolean{symbol.contains(*order < 0 ? '<' : *order > 0 ? '>' : '=')};
}

Result<Value> bitwise(std::string_view symbol, const Value& a, const Value& b) {
  if (!a.integer() || !b.integer())
    return fail(ErrorCode::kDTypeMismatch,
                cat(backticked(symbol), " takes ints and bools, not floats."));
  const auto x = a.integer().and_then(&Size::value);
  const auto y = b.integer().and_then(&Size::value);
  if (!x || !y) return Size();
  const int64_t bits = symbol == "&" ? *x & *y : symbol == "|" ? *x | *y : *x ^ *y;
  return a.is<Boolean>() && b.is<Boolean>() ? Value(Boolean{bits != 0}) : Value(Size(bits));
}

}  // namespace

Result<Value> read_number(std::string_view literal) {
  std::string digits;
  for (const char c : literal) {
    if (c != '_') digits += to_lower(c);
  }
  if (auto integer = read_integer(digits)) return *std::move(integer);
  const bool is_complex = digits.ends_with('j');
  if (is_complex) digits.pop_back();
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end != '\0' || digits.contains('x'))
    return fail(ErrorCode::kSyntax, cat(backticked(literal), " is not a number."));
  return is_complex ? Real{std::nullopt, true} : Real{value};
}

bool is_number(const Value& value) {
  return value.is<Size>() || value.is<Real>() || value.is<Boolean>();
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

Result<Value> number_operator(SizeTable& sizes, std::string_view symbol, const Value& a,
                              const Value& b) {
  if (symbol == "@")
    return fail(ErrorCode::kInvalidArgument, "`@` multiplies matrices, not numbers.");
  if (is_one_of(symbol, {"<", "<=", ">", ">=", "==", "!="})) return compare(sizes, symbol, a, b);
  if (is_one_of(symbol, {"&", "|", "^"})) return bitwise(symbol, a, b);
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
