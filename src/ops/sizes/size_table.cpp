#include "ops/sizes/size_table.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace tensorspec {
namespace {

int64_t floor_of(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

std::string grouped(const std::string& formula) {
  return formula.contains(' ') || formula.contains('/') ? cat("(", formula, ")") : formula;
}

}  // namespace

Size SizeTable::intern(Atom atom) {
  if (atom.text.size() > kLongestSpelling) return {};
  const auto [entry, is_new] = atom_ids_.try_emplace(atom.text, atoms_.size());
  if (is_new) atoms_.push_back(std::move(atom));
  return Size::product_of({entry->second});
}

Size SizeTable::named(std::string_view name) {
  const auto assumed = steps_.find(name);
  return intern({.text = std::string(name), .step = assumed == steps_.end() ? 1 : assumed->second});
}

void SizeTable::assume_multiple(const NameAndNumber& multiple) {
  int64_t& step = steps_.try_emplace(multiple.name, 1).first->second;
  step = std::lcm(step, multiple.number);
}

Dim SizeTable::to_dim(const Size& size) {
  if (const auto value = size.value()) return *value < 0 ? Dim() : Dim(*value);
  if (size.unknown()) return {};
  std::string spelling = spell(size);
  if (const auto found = by_spelling_.find(spelling); found != by_spelling_.end())
    return Dim(found->first);
  if (const auto found = twins_.find(spelling); found != twins_.end()) return found->second;
  if (spelling.size() > kLongestSpelling || is_negative(size)) return {};
  if (has_variable(size)) {
    const Id first = variables_in(size)[0];
    for (auto [each, end] = by_variable_.equal_range(first); each != end; ++each) {
      if (is_always_zero(size - to_size(Dim(each->second))) == true)
        return twins_[spelling] = Dim(each->second);
    }
    return Dim(by_variable_
                   .emplace(first, by_spelling_.try_emplace(std::move(spelling), size).first->first)
                   ->second);
  }
  if (has_quotient(size)) {
    for (const auto& [other_spelling, other] : by_spelling_) {
      if (other_spelling.contains(kMark)) continue;
      const auto is_same = is_always_zero(size - other);
      if (is_same != false) return twins_[spelling] = is_same ? Dim(other_spelling) : Dim();
    }
  }
  return Dim(by_spelling_.try_emplace(std::move(spelling), size).first->first);
}

Size SizeTable::to_size(Dim dim) const {
  if (dim.named()) return by_spelling_.find(dim.name())->second;
  return dim.known() ? Size(dim.size()) : Size();
}

Size SizeTable::product(DimSpan dims) const {
  if (is_fully_known(dims)) {
    const auto count = checked_product(dims);
    return count ? Size(*count) : Size();
  }
  if (std::ranges::any_of(dims, &Dim::unknown)) return {};
  if (std::ranges::contains(dims, Dim(0))) return 0;
  Size total = 1;
  for (const Dim dim : dims) total = total * to_size(dim);
  return total;
}

Size SizeTable::floor_divide(const Size& dividend, const Size& divisor) {
  const auto by = divisor.value();
  if (dividend.unknown() || divisor.unknown() || by == 0) return {};
  if (const auto value = dividend.value(); value && by) return floor_of(*value, *by);
  if (auto exact = dividend.divided_exactly(divisor)) return *std::move(exact);
  if (divisor.terms().size() == 1 && divisor.constant() == 0) {
    // The names go first, and then the number: b*d // (2*b) is d // 2.
    const auto& [number, names] = divisor.terms()[0];
    const auto rest = dividend.divided_exactly(Size::product_of(names));
    if (rest) return floor_divide(*rest, number);
  }
  if (has_variable(divisor)) return divide_by_variable(dividend, divisor);
  if (!by || *by < 0) return {};
  // (k*whole + rest) // k is whole + rest // k.
  std::vector<Size::Term> multiples = {{floor_of(dividend.constant(), *by), {}}};
  for (const Size::Term& term : dividend.terms()) {
    if (term.coefficient % *by == 0) multiples.push_back({term.coefficient / *by, term.atoms});
  }
  const Size whole(std::move(multiples));
  const Size rest = dividend - whole * *by;
  if (rest.terms().empty()) return rest.unknown() ? rest : whole;
  // (a//j + c) // k is (a + c*j) // (j*k).
  const Size::Term& first = rest.terms()[0];
  const Atom inner = atoms_[first.atoms[0]];
  if (rest.terms().size() == 1 && first.coefficient == 1 && first.atoms.size() == 1 &&
      inner.divisor.value() > 0)
    return whole + floor_divide(inner.dividend + Size(rest.constant()) * inner.divisor,
                                divisor * inner.divisor);
  return whole + intern({cat(grouped(spell(rest)), "//", *by), rest, *by, 1, has_variable(rest)});
}

Size SizeTable::divide_by_variable(const Size& dividend, const Size& divisor) {
  for (const Id id : variables_in(divisor)) atoms_[id].is_divisor = true;
  const std::string below = spell(divisor);
  return intern({cat(grouped(spell(dividend)), "//",
                     below.contains('*') ? cat("(", below, ")") : grouped(below)),
                 dividend, divisor, 1, true});
}

bool SizeTable::has_atom(const Size& size, Callback<bool(const Atom&)> test) const {
  return std::ranges::any_of(size.terms(), [&](const Size::Term& term) {
    return std::ranges::any_of(term.atoms, [&](Id id) { return test(atoms_[id]); });
  });
}

std::optional<Size> SizeTable::divide_evenly(const Size& dividend, const Size& divisor) {
  if (dividend.unknown() || divisor.unknown()) return Size();
  if (auto exact = dividend.divided_exactly(divisor)) return exact;
  Size quotient = floor_divide(dividend, divisor);
  return quotient.unknown() || differ(quotient * divisor, dividend)
             ? std::nullopt
             : std::optional(std::move(quotient));
}

std::string SizeTable::spell(const Size& size) const {
  if (size.unknown()) return "?";
  std::string out;
  const auto append = [&](const Size::Term& term) {
    const bool is_first = out.empty();
    if (term.coefficient < 0) out += is_first ? "-" : " - ";
    if (term.coefficient >= 0 && !is_first) out += " + ";
    const int64_t factor = std::abs(term.coefficient);
    if (factor != 1 || term.atoms.empty()) out += cat(factor, term.atoms.empty() ? "" : "*");
    const bool is_alone = term.coefficient == 1 && term.atoms.size() == 1;
    out += join(term.atoms, "*", [&](uint32_t atom) {
      return is_alone ? atoms_[atom].text : grouped(atoms_[atom].text);
    });
  };
  // Positive terms first, so that it reads "n - m" and not "-m + n".
  for (const bool positive : {true, false}) {
    for (const Size::Term& term : size.terms()) {
      if ((term.coefficient > 0) == positive) append(term);
    }
  }
  if (size.constant() != 0 || out.empty()) append({size.constant(), {}});
  return out;
}

}  // namespace tensorspec
