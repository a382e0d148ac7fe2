#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tensorspec {

// An integer that may depend on named sizes: a polynomial in atoms, or unknown. An atom is a named
// size or a quotient that doesn't come out even; SizeTable says which. A result that would grow too
// large, in value or in length, is unknown.
class Size {
 public:
  struct Term {
    int64_t coefficient;
    // Sorted, and repeated for powers.
    std::vector<uint32_t> atoms;

    bool operator==(const Term&) const = default;
  };

  Size() = default;
  Size(int64_t value);  // NOLINT(google-explicit-constructor): formulas read better with literals.
  // Collects like terms, and orders them by falling degree.
  explicit Size(std::vector<Term> terms);
  // `atoms` is sorted, as in a Term.
  static Size product_of(std::vector<uint32_t> atoms);

  [[nodiscard]] bool unknown() const { return unknown_; }
  // Its value, if it has no atoms.
  [[nodiscard]] std::optional<int64_t> value() const;
  [[nodiscard]] bool is(int64_t number) const { return value() == number; }
  // The terms that have atoms.
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] int64_t constant() const { return constant_; }

  friend Size operator+(const Size& a, const Size& b);
  friend Size operator*(const Size& a, const Size& b);
  friend Size operator-(const Size& a, const Size& b);

  // The quotient, if `divisor` goes into this whatever the atoms are.
  [[nodiscard]] std::optional<Size> divided_exactly(const Size& divisor) const;
  // Divided by the atoms that all its terms have, which leaves it 0 wherever it was.
  [[nodiscard]] Size without_common_atoms() const;
  // Of its coefficients, without the constant.
  [[nodiscard]] int64_t common_factor() const;
  // Whether its coefficients alone show that no positive atoms make it 0, as for `2*a - 3` or `a +
  // b`.
  [[nodiscard]] bool is_never_zero() const;

 private:
  [[nodiscard]] std::vector<Term> all_terms() const;

  bool unknown_ = true;
  std::vector<Term> terms_;
  int64_t constant_ = 0;
};

}  // namespace tensorspec
