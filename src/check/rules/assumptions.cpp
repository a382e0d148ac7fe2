// Assumptions about named sizes, such as that `d` divides by `heads`, which let a program pass.

#include <algorithm>

#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostAssumptions = 64;
constexpr int64_t kLargestMultiple = 4096;

void assume(const Site& site, NameAndNumber size, const Node* function, std::string_view subject,
            std::string_view what) {
  Report& report = site.report();
  if (report.premises.sizes.size() == kMostAssumptions ||
      !report.is_new({}, cat("assumed ", size.name)))
    return;
  Loss note{Loss::kAssumption, cat(backticked(subject), " is assumed to be ", what, "."),
            site.span};
  report.premises.sizes.push_back({std::move(size), function, std::move(note)});
}

// A name in an annotation takes the size that the code needs. False if there is no such name.
bool bind_annotated_names(const Site& site, const Size& formula, const Size& number) {
  const auto& [function, names] = site.runtime.annotated;
  const SizeTable& sizes = site.sizes();
  const auto used = sizes.periods_of(formula);
  const auto is_annotated = [&](const NameAndNumber& each) {
    return std::ranges::contains(names, each.name);
  };
  if (!number.value() || used.empty() || !std::ranges::all_of(used, is_annotated)) return false;
  if (const auto root = sizes.root_of(formula - number))
    assume(site, *root, function, root->name, cat(root->number));
  const bool is_linear = used.size() == 1 && formula.terms()[0].atoms.size() == 1;
  for (size_t i = 0; !is_linear && i < used.size(); ++i) {
    assume(site, {used[i].name, -1}, function, sizes.spell(formula), sizes.spell(number));
  }
  return true;
}

void assume_equal(const Site& site, const Size& a, const Size& b, Multiples multiples) {
  if (bind_annotated_names(site, a, b) || bind_annotated_names(site, b, a)) return;
  if (multiples == Multiples::kAreNotAssumed || !site.sizes().vanishes_at_multiples(a - b)) return;
  for (const NameAndNumber& period : site.sizes().periods_of(a - b)) {
    if (period.number > 1 && period.number <= kLargestMultiple)
      assume(site, period, nullptr, period.name, cat("a multiple of ", period.number));
  }
}

}  // namespace

bool Site::clash(const Size& a, const Size& b, Multiples multiples) const {
  runtime.tracer.note_clash(a, b);
  if (sizes().has_variable(a) || sizes().has_variable(b))
    return runtime.variables.require_equal(*this, a, b, false) != Variables::Verdict::kCannotBeMet;
  assume_equal(*this, a, b, multiples);
  return false;
}

bool Site::clash(const ops::Mismatch& mismatch, Multiples multiples) const {
  using enum ops::Mismatch::Kind;
  const Size first = sizes().to_size(mismatch.amounts[0]);
  const Size second = sizes().to_size(mismatch.amounts[1]);
  const bool varies = sizes().has_variable(first) || sizes().has_variable(second);
  Variables& variables = runtime.variables;
  runtime.tracer.note_clash(first, second);
  if (varies && mismatch.kind == kBroadcast)
    return variables.require_equal(*this, first, second, true) != Variables::Verdict::kCannotBeMet;
  if (varies && mismatch.kind == kNotMultiple)
    return variables.require_multiple(*this, first, second) != Variables::Verdict::kCannotBeMet;
  if (mismatch.kind == kNotMultiple)
    return clash(first, sizes().floor_divide(first, second) * second, multiples);
  return (mismatch.kind == kSizes || mismatch.kind == kBroadcast || mismatch.kind == kCounts) &&
         clash(first, second, multiples);
}

}  // namespace tensorspec::check
