#include "broadcast/placement.h"

#include <algorithm>

#include "broadcast/broadcast.h"

namespace tensorspec {
namespace {

Fit fit_of(Dim own, Dim other) {
  if (own.is(1) || own == other) return Fit::kExact;
  if (other.is(1)) return Fit::kStretching;
  return own.unknown() || other.unknown() ? Fit::kPossible : Fit::kNone;
}

struct PlacementSearch {
  DimSpan own;
  DimSpan other;
  Fit loosest;
  std::vector<Placement> found;

  [[nodiscard]] bool fits(size_t axis, size_t place) const {
    return fit_of(own[axis], other[place]) <= loosest;
  }

  // Whether the axes from `axis` on can all go at `place` or later.
  [[nodiscard]] bool has_room(size_t axis, size_t place) const {
    for (; axis < own.size() && place < other.size(); ++place) {
      if (fits(axis, place)) ++axis;
    }
    return axis == own.size();
  }

  // The first axis is the batch, and the rest stay at the right.
  void add_as_mask() {
    Placement placement(other.size(), Fix::kNewAxis);
    for (size_t axis = 0; axis < own.size(); ++axis) {
      const size_t place = axis == 0 ? 0 : axis + other.size() - own.size();
      if (!fits(axis, place)) return;
      placement[place] = static_cast<int>(axis);
    }
    found.push_back(placement);
  }

  // Each step leads to a placement, so the work is bounded by the limit.
  void add_completions(Placement& placement, size_t axis, size_t place, size_t limit) {
    if (axis == own.size()) {
      // Broadcasting adds the leading axes by itself.
      found.emplace_back(std::ranges::find(placement, 0), placement.end());
      return;
    }
    for (; found.size() < limit && has_room(axis, place); ++place) {
      if (!fits(axis, place)) continue;
      placement[place] = static_cast<int>(axis);
      add_completions(placement, axis + 1, place + 1, limit);
      placement[place] = Fix::kNewAxis;
      // Moving a 1 among the added axes gives the same shape.
      if (own[axis].is(1)) break;
    }
  }
};

}  // namespace

std::vector<Placement> placements(DimSpan own, DimSpan other, Fit loosest, size_t limit) {
  if (own.size() >= other.size()) return {};
  PlacementSearch search{own, other, loosest, {}};
  search.add_as_mask();
  Placement placement(other.size(), Fix::kNewAxis);
  search.add_completions(placement, 0, 0, search.found.size() + limit);
  return std::move(search.found);
}

bool rests_on_unknown(DimSpan a, DimSpan b) {
  for (size_t depth = std::min(a.size(), b.size()); depth > 0; --depth) {
    if (fit_of(dim_at_depth(a, depth), dim_at_depth(b, depth)) == Fit::kPossible) return true;
  }
  return false;
}

}  // namespace tensorspec
