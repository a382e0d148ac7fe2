#include "ops/sizes/size_table.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

int64_t floor_of(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

std::string grouped(const std::string& formula) {
  return formula.contains(' ') || formula.contains('/') ? cat("(", formula, ")") : formula;
}

}  // namespace

Size SizeTable::intern(Atom atom) {
  if (atom.text.size() > kLongestSpelling) return {};
  const auto [entry, is_new] = atom_ids_.try_emplace(atom.text, atoms_.size());
  if (is_new) atoms_.push_back(std::move(atom));
  return Size(std::vector<Size::Term>{{1, {entry->second}}});
}

Size SizeTable::named(std::string_view name) {
  const auto id = static_cast<uint32_t>(atoms_.size());
  Atom atom{std::string(name), {}, id, false};
  uint64_t state = id;
  for (size_t i = 0; i < atom.samples.size(); ++i) {
    state = (state + 1) * 0x9E3779B97F4A7C15;
    state ^= state >> 29;
    // Between them, the samples leave every remainder that a small divisor can.
    atom.samples[i] = static_cast<double>(24000 + state % 1999 * 12 + (i * (2 * id + 1) + id) % 12);
  }
  return intern(std::move(atom));
}

SizeTable::Samples SizeTable::sample(const Size& size) const {
  Samples samples;
  for (size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<double>(size.constant());
    for (const Size::Term& term : size.terms()) {
      auto product = static_cast<double>(term.coefficient);
      for (const uint32_t atom : term.atoms) product *= atoms_[atom].samples[i];
      samples[i] += product;
    }
  }
  return samples;
}

bool SizeTable::has_quotient(const Size& size) const {
  return std::ranges::any_of(size.terms(), [&](const Size::Term& term) {
    return std::ranges::any_of(term.atoms, [&](uint32_t atom) { return atoms_[atom].is_quotient; });
  });
}

std::optional<uint32_t> SizeTable::only_name(const Size& size) const {
  if (size.terms().empty()) return std::nullopt;
  const auto first = atoms_[size.terms()[0].atoms[0]].name;
  for (const Size::Term& term : size.terms()) {
    for (const uint32_t atom : term.atoms) {
      if (atoms_[atom].name != first) return std::nullopt;
    }
  }
  return first;
}

Dim SizeTable::to_dim(const Size& size) {
  if (const auto value = size.value()) return *value < 0 ? Dim() : Dim(*value);
  if (size.unknown() || is_negative(size)) return {};
  std::string spelling = spell(size);
  if (spelling.size() > kLongestSpelling) return {};
  if (const auto found = by_spelling_.find(spelling); found != by_spelling_.end())
    return Dim(found->first);
  const Samples samples = sample(size);
  const bool is_exact =
      std::ranges::all_of(samples, [](double x) { return std::abs(x) <= kMaxSize; });
  if (has_quotient(size)) {
    if (!is_exact) return {};
    if (const auto twin = by_samples_.find(samples); twin != by_samples_.end())
      return Dim(twin->second);
  }
  const std::string_view name = by_spelling_.try_emplace(std::move(spelling), size).first->first;
  if (is_exact) by_samples_.try_emplace(samples, name);
  return Dim(name);
}

Size SizeTable::to_size(Dim dim) const {
  if (dim.named()) return by_spelling_.find(dim.name())->second;
  return dim.known() ? Size(dim.size()) : Size();
}

Size SizeTable::product(DimSpan dims) const {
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
  if (!by || *by < 0) return {};
  // (k*whole + rest) // k is whole + rest // k.
  std::vector<Size::Term> multiples = {{floor_of(dividend.constant(), *by), {}}};
  for (const Size::Term& term : dividend.terms()) {
    if (term.coefficient % *by == 0) multiples.push_back({term.coefficient / *by, term.atoms});
  }
  const Size whole(std::move(multiples));
  const Size rest = dividend - whole * *by;
  if (rest.terms().empty()) return rest.unknown() ? rest : whole;
  Atom atom{cat(grouped(spell(rest)), "//", *by), sample(rest), only_name(rest), true};
  for (double& value : atom.samples) value = std::floor(value / static_cast<double>(*by));
  return whole + intern(std::move(atom));
}

std::optional<int> SizeTable::sign(const Size& size) const {
  if (size.unknown()) return std::nullopt;
  if (size.terms().empty()) return sign_of(static_cast<double>(size.constant()));
  if (!has_quotient(size)) {
    const int first = sign_of(static_cast<double>(size.terms()[0].coefficient));
    const auto agrees = [&](const Size::Term& term) { return term.coefficient * first > 0; };
    return only_name(size) || std::ranges::all_of(size.terms(), agrees) ? std::optional(first)
                                                                        : std::nullopt;
  }
  // The samples speak for the part that grows, or for the whole when nothing does, as in n % 3.
  Samples samples = sample(size - size.constant());
  if (std::ranges::all_of(samples, [](double x) { return std::abs(x) < 16; }))
    samples = sample(size);
  const int first = sign_of(samples[0]);
  const bool agree = std::ranges::all_of(samples, [&](double x) { return sign_of(x) == first; });
  return agree && (only_name(size) || size.terms().size() == 1) ? std::optional(first)
                                                                : std::nullopt;
}

bool SizeTable::differ(const Size& a, const Size& b) const {
  const Size gap = a - b;
  if (gap.unknown() || gap.is(0)) return false;
  return !has_quotient(gap) || sample(gap) != Samples{};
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

Shape SizeTable::without_quotients(Shape shape) {
  if (!shape) return shape;
  for (Dim& dim : *shape) {
    if (dim.name().contains('/')) dim = Dim();
  }
  return shape;
}

}  // namespace tensorspec
