// Sizes that nobody wrote, and what is learnt of them.

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "ops/sizes/size_table.h"

namespace tensorspec {

Size SizeTable::variable(std::string_view name, bool may_be_one) {
  const std::string_view mark(&kMark, 1);
  return intern({.text = cat(name.empty() ? "?" : name, mark, atoms_.size()),
                 .varies = true,
                 .may_be_one = may_be_one});
}

bool SizeTable::has_variable(const Size& size) const {
  for (const Size::Term& term : size.terms()) {
    if (std::ranges::any_of(term.atoms, [&](Id id) { return atoms_[id].varies; })) return true;
  }
  return false;
}

bool SizeTable::may_be_one(const Size& size) const {
  for (const Size::Term& term : size.terms()) {
    for (const Id id : term.atoms) {
      if (atoms_[id].may_be_one || (atoms_[id].varies && atoms_[id].divisor != 0)) return true;
    }
  }
  return false;
}

std::vector<SizeTable::Id> SizeTable::variables_in(const Size& size) const {
  Residues names;
  find_periods(size, 1, names);
  std::vector<Id> found;
  for (const auto& [id, residue] : names) {
    if (atoms_[id].varies) found.push_back(id);
  }
  return found;
}

std::vector<SizeTable::Id> SizeTable::quotients_in(const Size& size) const {
  std::vector<Id> found;
  for (const Size::Term& term : size.terms()) {
    for (const Id id : term.atoms) {
      if (atoms_[id].divisor != 0 && !std::ranges::contains(found, id)) found.push_back(id);
    }
  }
  return found;
}

void SizeTable::bind(Id atom, Size value) {
  if (atoms_[atom].value) return;
  atoms_[atom].value = std::move(value);
  bound_.push_back(atom);
}

void SizeTable::keep_bindings(size_t count) {
  for (; bound_.size() > count; bound_.pop_back()) atoms_[bound_.back()].value.reset();
}

Size SizeTable::resolved(const Size& size) {
  if (bound_.empty() || !has_variable(size)) return size;
  Size sum = size.constant();
  for (const Size::Term& term : size.terms()) {
    Size product = term.coefficient;
    for (const Id id : term.atoms) {
      // A copy, since dividing may add atoms.
      const Atom atom = atoms_[id];
      product = product * (atom.value          ? resolved(*atom.value)
                           : atom.divisor != 0 ? floor_divide(resolved(atom.dividend), atom.divisor)
                                               : Size(std::vector<Size::Term>{{1, {id}}}));
    }
    sum = sum + product;
  }
  return sum;
}

std::optional<Size> SizeTable::solve(const Size& formula, Id variable) const {
  std::vector<Size::Term> with_it;
  for (const Size::Term& term : formula.terms()) {
    if (std::ranges::contains(term.atoms, variable)) with_it.push_back(term);
  }
  const Size own(std::move(with_it));
  const Size factor =
      own.divided_exactly(Size(std::vector<Size::Term>{{1, {variable}}})).value_or(0);
  auto value = (own - formula).divided_exactly(factor);
  if (!value || value->unknown() || sign(*value).value_or(1) < 1 ||
      std::ranges::contains(variables_in(*value), variable) ||
      std::ranges::contains(variables_in(factor), variable))
    return std::nullopt;
  return value;
}

std::optional<__int128> SizeTable::evaluate(const Size& size, Callback<int64_t(Id)> name) const {
  constexpr __int128 kLargest = static_cast<__int128>(1) << 90;
  if (size.unknown()) return std::nullopt;
  __int128 sum = size.constant();
  for (const Size::Term& term : size.terms()) {
    __int128 product = term.coefficient;
    for (const Id id : term.atoms) {
      const Atom& atom = atoms_[id];
      const auto inner = atom.divisor == 0 ? name(id) : evaluate(atom.dividend, name);
      if (!inner || *inner < 0 || *inner > kMaxSize) return std::nullopt;
      const int64_t factor = static_cast<int64_t>(*inner) / std::max<int64_t>(atom.divisor, 1);
      if (factor > INT32_MAX || product > kLargest || product < -kLargest) return std::nullopt;
      product *= factor;
    }
    sum += product;
  }
  return sum;
}

std::optional<int64_t> SizeTable::value_at(const Size& formula, int64_t number) const {
  const auto value = evaluate(formula, [&](Id /*name*/) { return number; });
  if (!value) return std::nullopt;
  return static_cast<int64_t>(std::clamp<__int128>(*value, -kMaxSize, kMaxSize));
}

std::optional<int> SizeTable::sampled_sign(const Size& size) const {
  // It divides by all the usual strides, so the samples leave no remainder, the largest, and
  // others.
  constexpr int64_t kRound = 15 << 10;
  std::optional<int> agreed;
  for (const int64_t offset : {0, -1, 1, 2, 5461, 10922}) {
    const auto value = evaluate(size, [&](Id id) {
      return kRound * (1 + (id * 7 + (offset + 1) * id * id) % 13) +
             offset * (1 + offset / 3 * id % 2);
    });
    if (!value) return std::nullopt;
    const int sign = *value > 0 ? 1 : *value < 0 ? -1 : 0;
    if (std::exchange(agreed, sign).value_or(sign) != sign) return std::nullopt;
  }
  return agreed;
}

Shape SizeTable::shown(Shape shape) {
  if (!shape) return shape;
  for (Dim& dim : *shape) {
    dim = resolved(dim);
    if (dim.name().find_first_of("/?") != std::string_view::npos) dim = Dim();
    if (has_variable(dim)) dim = Dim(*shown_names_.insert(shown(cat(dim.name()))).first);
  }
  return shape;
}

std::string SizeTable::shown(std::string text) {
  for (size_t at = text.find(kMark); at != std::string::npos; at = text.find(kMark, at))
    text.erase(at, text.find_first_not_of("0123456789", at + 1) - at);
  return text;
}

}  // namespace tensorspec
