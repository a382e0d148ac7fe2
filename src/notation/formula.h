#pragma once

// Sizes written as formulas: `2*(n + 1)`, `(h - 1)//2`, `floor(w/2 - 1/2) + 1`.

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "notation/reader.h"

namespace tensorspec {

// Moves past one formula in a list of sizes. A lone number or name is one too.
bool skip_formula(Reader& reader);

// An exact value, since `/` does not round. The denominator is positive, or 0 for a formula that
// divides by zero or outgrows 64 bits.
struct Fraction {
  int64_t numerator;
  int64_t denominator = 1;

  [[nodiscard]] bool is_defined() const { return denominator != 0; }
  [[nodiscard]] int64_t floor() const;
  [[nodiscard]] int64_t ceiling() const;
};

using NamedSizes = std::map<std::string_view, int64_t>;

// Empty if the text is no formula, or has a name that `sizes` lacks.
std::optional<Fraction> evaluate_formula(std::string_view text, const NamedSizes& sizes);

// "1_000" and Python 2's "5L" too. It stops counting once past kMaxSize.
std::optional<int64_t> as_integer(std::string_view text);

}  // namespace tensorspec
