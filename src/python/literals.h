#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tensorspec::python {

struct Number {
  enum class Kind : uint8_t { kInteger, kFloat, kImaginary };

  Kind kind;
  // Exact for an integer up to 2^53.
  double value;
};

std::optional<Number> read_number(std::string_view literal);

// These take a whole string literal, with its prefix and quotes.
bool has_prefix(std::string_view literal, char letter);
std::string_view body_of(std::string_view literal);
// What a piece of its body stands for.
std::string unescaped(std::string_view literal, std::string_view piece);

// In an f-string: how much of `rest` is text, and how much of it, after an expression, is its
// format.
size_t length_before_field(std::string_view literal, std::string_view rest);
size_t length_of_format(std::string_view rest);

}  // namespace tensorspec::python
