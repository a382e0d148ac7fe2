#include "check/rules/variables.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

using enum Variables::Verdict;

constexpr int64_t kLargestTried = 1024;
// Two sizes that agree only for inputs smaller than this agree by accident.
constexpr int64_t kUsualInput = 200;
constexpr size_t kMostHopes = 16;

bool is_one_atom(const Size& size) {
  return size.constant() == 0 && size.terms().size() == 1 && size.terms()[0].atoms.size() == 1;
}

// A product as its number and the rest.
std::pair<int64_t, Size> factors_of(const Size& size) {
  if (size.value() > 0) return {*size.value(), 1};
  if (size.constant() != 0 || size.terms().size() != 1) return {1, Size()};
  return {size.terms()[0].coefficient, Size::product_of(size.terms()[0].atoms)};
}

}  // namespace

Size Variables::make(const Site& site, std::string_view name, Kind kind) {
  std::string shown = cat(name);
  if (!name.empty()) {
    // The rounds of a loop share a name. Another place's variable is `rows2`.
    uintptr_t chain = 0;
    for (const Span call : site.runtime.calls())
      chain = chain * 31 + reinterpret_cast<uintptr_t>(call.text().data());
    const uintptr_t place = chain * 31 + reinterpret_cast<uintptr_t>(site.span.text().data());
    // A name that the program gives is local to its call, as in Python.
    const bool is_local = kind == Kind::kAny && site.runtime.is_in_users_code();
    std::vector<uintptr_t>& places = names_[is_local ? cat(name, " ", chain) : shown];
    const size_t index = std::ranges::find(places, place) - places.begin();
    if (index == places.size()) places.push_back(place);
    if (index > 0) shown += cat(index + 1);
  }
  site.heap().spend(16);
  using enum SizeTable::Least;
  Size size = site.sizes().variable(shown, kind == Kind::kAny            ? kOne
                                           : kind == Kind::kRequiredFlag ? kUnbounded
                                                                         : kTwo);
  if (!size.unknown())
    facts_[fresh_.emplace_back(size.terms()[0].atoms[0])] = {
        kind, {}, name == "channels", shown != name};
  return size;
}

void Variables::start_afresh() {
  names_.clear();
  hopes_.clear();
  fresh_.clear();
}

bool Variables::bind_for_example(SizeTable& sizes, int64_t side) {
  for (const SizeTable::Id id : fresh_) {
    const Facts& facts = facts_[id];
    sizes.bind(id, facts.kind >= Kind::kBatch             ? 2
                   : facts.kind == Kind::kGuessedArgument ? 16
                   : facts.is_channels                    ? 3
                                                          : side);
  }
  return std::ranges::all_of(hopes_, [&](const Size& zero) { return sizes.resolved(zero).is(0); });
}

bool Variables::bind_one(const Site& site, const Size& gap) {
  std::optional<std::pair<SizeTable::Id, Size>> best;
  for (const SizeTable::Id id : site.sizes().variables_in(gap)) {
    if (best && facts_[best->first].kind < facts_[id].kind) continue;
    if (auto value = site.sizes().solve(gap, id)) best = {id, *std::move(value)};
  }
  if (!best) return false;
  doubt_tied_arguments(site, best->first, best->second);
  facts_[best->first].bound_at = site.span;
  site.sizes().bind(best->first, std::move(best->second));
  return true;
}

// Nobody gives a model two arguments so that they will always be the same.
void Variables::doubt_tied_arguments(const Site& site, SizeTable::Id bound, const Size& value) {
  const auto is_free_argument = [&](SizeTable::Id id) {
    return facts_[id].kind == Kind::kGuessedArgument && !facts_[id].may_have_twin;
  };
  if (!is_one_atom(value) || value.terms()[0].coefficient != 1 || !is_free_argument(bound) ||
      !std::ranges::all_of(site.sizes().variables_in(value), is_free_argument) ||
      !site.sizes().quotients_in(value).empty())
    return;
  const auto named = [&](const Size& size) { return backticked(site.sizes().spell(size)); };
  site.warn(
      WarningCode::kUnlikelySize,
      cat("This works only if ", named(Size::product_of({bound})), " and ", named(value),
          " are equal, but the model takes each by itself."),
      "See whether one is written where the other was meant. If they must be equal, assert it.",
      {});
}

void Variables::note_comparison(const SizeTable& sizes, const Size& gap) {
  const std::vector<SizeTable::Id> ids = sizes.variables_in(gap);
  for (const SizeTable::Id id : ids) facts_[id].may_have_twin |= ids.size() > 1;
}

int64_t Variables::largest_root(const Site& site, const Size& gap) {
  const auto [entry, is_new] =
      roots_.try_emplace(SizeTable::shown(site.sizes().spell(gap)), kLargestTried);
  int64_t& root = entry->second;
  while (is_new && root > 0 && site.sizes().value_at(gap, root) != 0) --root;
  if (is_new) site.heap().spend(kLargestTried - root);
  return root;
}

Variables::Verdict Variables::judge(const Site& site, const Size& a, const Size& b,
                                    bool may_stretch) {
  SizeTable& sizes = site.sizes();
  if (!sizes.differ(a, b)) return kIsMet;
  for (const Size* side : {&a, &b}) {
    const auto own = is_one_atom(*side) ? facts_.find(side->terms()[0].atoms[0]) : facts_.end();
    if (!may_stretch || own == facts_.end() || own->second.kind != Kind::kAny) continue;
    aftermath.obstacles = {own->first};
    return kMayBeMet;
  }
  const Size gap = (a - b).without_common_atoms();
  if (!sizes.has_variable(gap) || gap.is_never_zero()) return kCannotBeMet;
  if (bind_one(site, gap)) return kIsMet;

  const std::vector<NameAndNumber> names = sizes.periods_of(gap);
  const int64_t last = sizes.value_at(gap, kLargestTried).value_or(0);
  const bool is_small = sizes.is_divisor(sizes.variables_in(gap)[0]);
  const bool has_no_later_root = is_small || (last != 0 && sizes.sign(gap) == (last > 0 ? 1 : -1));
  const int64_t root = names.size() == 1 && has_no_later_root ? largest_root(site, gap) : INT64_MAX;
  if (root == 0) return kCannotBeMet;
  if (root < (is_small ? 2 : kUsualInput) && sizes.has_variable(a) && sizes.has_variable(b)) {
    const std::string name =
        names[0].name.starts_with('?') ? "the input's size" : backticked(names[0].name);
    site.warn(WarningCode::kUnlikelySize,
              is_small ? cat("The sizes here agree only if ", name, " is 1.")
                       : cat("Two sizes here, ", sizes.spell(a), " and ", sizes.spell(b),
                             ", are equal only if ", name, " is at most ", root, "."),
              is_small ? "" : "Look at the strides, and at what each side has been through.", {});
  }
  if (hopes_.size() < kMostHopes) hopes_.push_back(gap);
  aftermath.obstacles = sizes.quotients_in(gap);
  if (aftermath.obstacles.empty()) aftermath.obstacles = sizes.variables_in(gap);
  return kMayBeMet;
}

Variables::Verdict Variables::require_equal(const Site& site, const Size& a, const Size& b,
                                            bool may_stretch) {
  SizeTable& sizes = site.sizes();
  aftermath.verdict = judge(site, sizes.resolved(a), sizes.resolved(b), may_stretch);
  labels_.clear();
  for (const SizeTable::Id id : sizes.variables_in(a - b)) {
    const Size value = sizes.resolved(Size::product_of({id}));
    if (aftermath.verdict == kCannotBeMet && value.value() && facts_[id].bound_at != site.span)
      labels_.push_back({facts_[id].bound_at, cat("this needs a size of ", *value.value())});
  }
  return *aftermath.verdict;
}

Variables::Verdict Variables::require_multiple(const Site& site, const Size& total,
                                               const Size& part) {
  SizeTable& sizes = site.sizes();
  const Size whole = sizes.resolved(total);
  const Size divisor = sizes.resolved(part);
  if (sizes.divide_evenly(whole, divisor)) return *(aftermath.verdict = kIsMet);
  if (!sizes.has_variable(whole) && !sizes.has_variable(divisor))
    return *(aftermath.verdict = kCannotBeMet);
  // As for `500*batch` in rows of 320, where a row is neither whole items nor an even part of one.
  const auto [each, names] = factors_of(whole);
  const auto [row, names_in_row] = factors_of(divisor);
  const Size count = names.divided_exactly(names_in_row).value_or(Size());
  if (is_one_atom(count) && sizes.quotients_in(count).empty() && each % row != 0 &&
      row % each != 0) {
    site.warn(
        WarningCode::kUnlikelySize,
        cat("This cuts runs of ", each, " elements into runs of ", row, ", which works only if ",
            backticked(sizes.spell(count)), " is a multiple of ", row / std::gcd(each, row), "."),
        "", {});
  }
  aftermath.obstacles = sizes.variables_in(sizes.has_variable(divisor) ? divisor : whole);
  return *(aftermath.verdict = kMayBeMet);
}

bool Variables::is_one_row(const Site& site, const Size& item, const Size& row) {
  const auto ids = site.sizes().variables_in(item);
  if (ids.empty() || !row.value()) return false;
  const bool is_guessed = std::ranges::all_of(
      ids, [&](SizeTable::Id id) { return facts_[id].kind == Kind::kGuessedAxis; });
  if (is_guessed && judge(site, item, row, false) != kCannotBeMet) return true;
  // The rows may also be parts of an item, as when each is one pixel's channels.
  if (const int64_t step = item.common_factor(); (item - row).is_never_zero() && step > 1 &&
                                                 step % *row.value() != 0 &&
                                                 *row.value() % step != 0)
    site.warn(WarningCode::kUnlikelySize,
              cat("Each item has a multiple of ", step, " elements, so it never fills a row of ",
                  *row.value(), "."),
              "", {});
  return false;
}

bool Variables::is_guessed_batch(const Size& size) const {
  const auto found = is_one_atom(size) ? facts_.find(size.terms()[0].atoms[0]) : facts_.end();
  return found != facts_.end() && found->second.kind == Kind::kGuessedBatch;
}

void Variables::make_countable(const Site& site, const Size& count) {
  const Size gap = site.sizes().resolved(count) - 2;
  const auto ids = site.sizes().variables_in(gap);
  if (ids.size() == 1 && facts_[ids[0]].kind == Kind::kGuessedArgument) bind_one(site, gap);
}

}  // namespace tensorspec::check
