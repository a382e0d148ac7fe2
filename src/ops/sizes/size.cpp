#include "ops/sizes/size.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include "base/limits.h"

namespace tensorspec {
namespace {

constexpr size_t kMaxTerms = 16;
constexpr size_t kMaxDegree = 8;

bool is_too_large(int64_t value) { return value > kMaxSize || value < -kMaxSize; }

std::optional<int64_t> checked_times(int64_t a, int64_t b) {
  // WASM has no instruction that shows an overflow, and a double is exact up to the limit.
  const double product = static_cast<double>(a) * static_cast<double>(b);
  return std::abs(product) > static_cast<double>(kMaxSize) ? std::nullopt : std::optional(a * b);
}

bool comes_before(const Size::Term& a, const Size::Term& b) {
  return a.atoms.size() != b.atoms.size() ? a.atoms.size() > b.atoms.size() : a.atoms < b.atoms;
}

}  // namespace

Size::Size(int64_t value) : unknown_(is_too_large(value)), constant_(unknown_ ? 0 : value) {}

Size::Size(std::vector<Term> terms) {
  std::vector<Term> collected;
  for (Term& term : terms) {
    const auto place = std::ranges::lower_bound(collected, term, comes_before);
    if (place == collected.end() || place->atoms != term.atoms) {
      collected.insert(place, std::move(term));
    } else {
      place->coefficient += term.coefficient;
    }
  }
  std::erase_if(collected, [](const Term& term) { return term.coefficient == 0; });
  const auto is_excessive = [](const Term& term) {
    return is_too_large(term.coefficient) || term.atoms.size() > kMaxDegree;
  };
  if (collected.size() > kMaxTerms || std::ranges::any_of(collected, is_excessive)) return;
  if (!collected.empty() && collected.back().atoms.empty()) {
    constant_ = collected.back().coefficient;
    collected.pop_back();
  }
  terms_ = std::move(collected);
  unknown_ = false;
}

Size Size::product_of(std::vector<uint32_t> atoms) {
  return Size(std::vector<Term>{{1, std::move(atoms)}});
}

std::optional<int64_t> Size::value() const {
  return unknown_ || !terms_.empty() ? std::nullopt : std::optional(constant_);
}

std::vector<Size::Term> Size::all_terms() const {
  std::vector<Term> all = terms_;
  if (constant_ != 0) all.push_back({constant_, {}});
  return all;
}

Size operator+(const Size& a, const Size& b) {
  if (a.unknown_ || b.unknown_) return {};
  if (a.terms_.empty() && b.terms_.empty()) return a.constant_ + b.constant_;
  std::vector<Size::Term> terms = a.all_terms();
  std::ranges::move(b.all_terms(), std::back_inserter(terms));
  return Size(std::move(terms));
}

Size operator-(const Size& a, const Size& b) {
  if (a.unknown_ || b.unknown_) return {};
  return a.terms_.empty() && b.terms_.empty() ? a.constant_ - b.constant_ : a + b * -1;
}

Size operator*(const Size& a, const Size& b) {
  if (a.unknown_ || b.unknown_) return {};
  if (a.terms_.empty() && b.terms_.empty()) {
    const auto product = checked_times(a.constant_, b.constant_);
    return product ? Size(*product) : Size();
  }
  if ((a.terms_.size() + 1) * (b.terms_.size() + 1) > 4 * kMaxTerms) return {};
  std::vector<Size::Term> terms;
  const std::vector<Size::Term> right_terms = b.all_terms();
  for (const Size::Term& left : a.all_terms()) {
    for (const Size::Term& right : right_terms) {
      const auto coefficient = checked_times(left.coefficient, right.coefficient);
      if (!coefficient) return {};
      terms.push_back({*coefficient, {}});
      std::ranges::merge(left.atoms, right.atoms, std::back_inserter(terms.back().atoms));
    }
  }
  return Size(std::move(terms));
}

// Long division: each round cancels the leading term of what is left.
std::optional<Size> Size::divided_exactly(const Size& divisor) const {
  if (unknown_ || divisor.unknown_ || divisor.is(0)) return std::nullopt;
  if (terms_.empty() && divisor.terms_.empty()) {
    if (constant_ % divisor.constant_ != 0) return std::nullopt;
    return constant_ / divisor.constant_;
  }
  const Term lead = divisor.all_terms().front();
  Size quotient = 0;
  Size rest = *this;
  while (!rest.is(0)) {
    if (rest.unknown_ || quotient.unknown_) return Size();
    const Term top = rest.all_terms().front();
    if (top.coefficient % lead.coefficient != 0 || !std::ranges::includes(top.atoms, lead.atoms)) {
      return std::nullopt;
    }
    Term factor{top.coefficient / lead.coefficient, {}};
    std::ranges::set_difference(top.atoms, lead.atoms, std::back_inserter(factor.atoms));
    const Size step(std::vector{std::move(factor)});
    quotient = quotient + step;
    rest = rest - step * divisor;
  }
  return quotient;
}

Size Size::without_common_atoms() const {
  if (constant_ != 0 || terms_.empty()) return *this;
  std::vector<uint32_t> common = terms_[0].atoms;
  for (const Term& term : terms_) {
    const std::vector<uint32_t> before = std::exchange(common, {});
    std::ranges::set_intersection(before, term.atoms, std::back_inserter(common));
  }
  return divided_exactly(product_of(common)).value_or(*this);
}

int64_t Size::common_factor() const {
  int64_t factor = 0;
  for (const Term& term : terms_) factor = std::gcd(factor, term.coefficient);
  return factor;
}

bool Size::is_never_zero() const {
  if (terms_.empty()) return !unknown_ && constant_ != 0;
  return constant_ % common_factor() != 0 ||
         std::ranges::all_of(all_terms(), [&](const Term& term) {
           return (term.coefficient > 0) == (terms_[0].coefficient > 0);
         });
}

}  // namespace tensorspec
