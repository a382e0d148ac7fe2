#include "infer/attempt.h"

#include <algorithm>
#include <bitset>

#include "base/limits.h"

namespace tensorspec::infer {
namespace {

constexpr size_t kMostOperandsShown = 6;

[[gnu::always_inline]] inline std::optional<size_t> from_start(int64_t axis, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  if (axis < -count || axis >= count) return {};
  return axis < 0 ? axis + count : axis;
}

}  // namespace

Failure Attempt::refuse(ErrorCode code, Clause clause, std::string_view rule) const {
  std::string shown = equation.empty() ? "" : cat(" ", quoted(equation), " of");
  for (size_t at = 0; at < std::min(operands.size(), kMostOperandsShown); ++at)
    shown += cat(at == 0 ? " " : between, to_string(operands[at]));
  const char* rest = operands.size() > kMostOperandsShown ? " and more: " : ": ";
  return fail(code, cat("Cannot ", verb, shown, rest, concatenate(clause), "."), rule);
}

Failure Attempt::clash(Clause clause, std::string_view rule) const {
  return refuse(ErrorCode::kShapeMismatch, clause, rule);
}

Failure Attempt::misuse(Clause clause, std::string_view rule) const {
  return refuse(ErrorCode::kInvalidArgument, clause, rule);
}

Failure Attempt::repeated(int64_t axis) const {
  return misuse({"axis ", axis, " is given twice"}, "Give each axis at most once.");
}

std::string Attempt::describe(ops::Place place) const {
  return cat("axis ", place.axis, " of ", to_string(operands[place.operand]));
}

Failure Attempt::refuse(const ops::Mismatch& mismatch, std::string_view rule) const {
  using enum ops::Mismatch::Kind;
  const auto& [kind, amounts, places] = mismatch;
  const std::string a = to_string(amounts[0]);
  const std::string b = to_string(amounts[1]);
  const std::string first = to_string(operands[places[0].operand]);
  const std::string place = describe(places[0]);
  const bool has_name = amounts[0].named() || amounts[1].named();
  const std::string help = cat(rule, has_name ? " That must hold whatever size a name has." : "");
  switch (kind) {
    case kSizes:
    case kBroadcast:
      return clash({place, " is ", a, ", but ", describe(places[1]), " is ", b}, help);
    case kRanks:
      return clash({first, " has rank ", a, ", but ", to_string(operands[places[1].operand]),
                    " has rank ", b},
                   help);
    case kTooFewAxes:
      return clash({first, " has rank ", a, ", but needs at least ", b}, help);
    case kCounts:
      return clash({"the number of elements would change from ", a, " to ", b}, help);
    case kNotMultiple:
      return clash({a, " is not a multiple of ", b}, help);
    case kWindow:
      return clash({place, " has room for ", a, ", but the window spans ", b}, help);
    case kOutOfRange:
      return clash({place, " has size ", a, ", so item ", places[1].operand - 1,
                    " of the index is out of range"},
                   help);
  }
  std::unreachable();
}

Result<size_t> Attempt::axis(int64_t axis, size_t rank) const {
  if (const auto found = from_start(axis, rank)) return *found;
  const auto count = static_cast<int64_t>(rank);
  return misuse({"axis ", axis, " is out of range for rank ", rank},
                rank == 0 ? "A scalar has no axes."
                          : cat("The axes run from ", -count, " to ", count - 1, "."));
}

Result<std::vector<int>> Attempt::axes(std::span<const int64_t> axes, size_t rank) const {
  std::vector<int> found(axes.size());
  std::bitset<kMaxRank> is_taken;
  for (size_t at = 0; at < axes.size(); ++at) {
    const auto each = from_start(axes[at], rank);
    if (!each) return Failure(axis(axes[at], rank).error());
    if (is_taken[*each]) return repeated(static_cast<int64_t>(*each));
    is_taken[*each] = true;
    found[at] = static_cast<int>(*each);
  }
  return found;
}

}  // namespace tensorspec::infer
