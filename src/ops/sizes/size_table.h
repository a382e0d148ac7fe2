#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ops/sizes/size.h"
#include "shape/shape.h"

namespace tensorspec {

// The atoms of one program's sizes. It gives each formula one spelling, such as "2*n + 1", so that
// a Size can travel in a Dim as a name and the core's shape rules apply to it unchanged.
class SizeTable {
 public:
  static constexpr size_t kLongestSpelling = 160;

  Size named(std::string_view name);

  // A negative size gives an unknown Dim.
  Dim to_dim(const Size& size);
  [[nodiscard]] Size to_size(Dim dim) const;
  // The number of elements.
  [[nodiscard]] Size product(DimSpan dims) const;

  // Python's //.
  Size floor_divide(const Size& dividend, const Size& divisor);
  Size ceil_divide(const Size& dividend, const Size& divisor) {
    return floor_divide(dividend + divisor - 1, divisor);
  }

  // -1, 0 or 1, taking every name to be large. Empty if that doesn't settle it, as for `n - m`.
  [[nodiscard]] std::optional<int> sign(const Size& size) const;
  [[nodiscard]] bool is_negative(const Size& size) const { return sign(size) == -1; }
  // Whether the two are known, and not equal for all values of the names.
  [[nodiscard]] bool differ(const Size& a, const Size& b) const;

  [[nodiscard]] std::string spell(const Size& size) const;

  // A shape as users get it, where a size that needs a quotient to write is unknown.
  static Shape without_quotients(Shape shape);

 private:
  // A formula's values when the names take each of a few sets of large sizes. Quotients have no
  // normal form (n//2 + (n + 1)//2 is n), so formulas that hold one are compared by these.
  using Samples = std::array<double, 12>;

  struct Atom {
    std::string text;
    Samples samples;
    // The one name that it depends on, if there is just one.
    std::optional<uint32_t> name;
    bool is_quotient;
  };

  Size intern(Atom atom);
  [[nodiscard]] Samples sample(const Size& size) const;
  [[nodiscard]] bool has_quotient(const Size& size) const;
  [[nodiscard]] std::optional<uint32_t> only_name(const Size& size) const;

  std::vector<Atom> atoms_;
  std::map<std::string, uint32_t, std::less<>> atom_ids_;
  std::map<std::string, Size, std::less<>> by_spelling_;
  std::map<Samples, std::string_view> by_samples_;
};

}  // namespace tensorspec
