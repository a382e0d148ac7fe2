// Sizes that nobody wrote, and what is learnt of them.

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "ops/sizes/size_table.h"

namespace tensorspec {

Size SizeTable::variable(std::string_view name, Least least) {
  const std::string_view mark(&kMark, 1);
  return intern({.text = cat(name.empty() ? "?" : name, mark, atoms_.size()),
                 .varies = true,
                 .least = least});
}

bool SizeTable::has_variable(const Size& size) const {
  return has_atom(size, [](const Atom& atom) { return atom.varies; });
}

bool SizeTable::may_be_one(const Size& size) const {
  return has_atom(size, [](const Atom& atom) {
    return atom.least != Least::kTwo || (atom.varies && atom.is_quotient());
  });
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
      if (atoms_[id].is_quotient() && !std::ranges::contains(found, id)) found.push_back(id);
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
      product = product * (atom.value ? resolved(*atom.value)
                           : atom.is_quotient()
                               ? floor_divide(resolved(atom.dividend), resolved(atom.divisor))
                               : Size::product_of({id}));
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
  const Size factor = own.divided_exactly(Size::product_of({variable})).value_or(0);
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
      const auto inner = atom.is_quotient() ? evaluate(atom.dividend, name) : name(id);
      const __int128 divisor = atom.is_quotient() ? evaluate(atom.divisor, name).value_or(0) : 1;
      if (!inner || *inner < 0 || *inner > kMaxSize || divisor < 1 || divisor > kMaxSize)
        return std::nullopt;
      const int64_t factor = static_cast<int64_t>(*inner) / static_cast<int64_t>(divisor);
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
    const auto value = evaluate(size, [&](Id id) -> int64_t {
      if (atoms_[id].is_divisor) return 2 + (id * 5 + (offset + 1) * (id % 3 + 1)) % 7;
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
