#include "broadcast/plan.h"

#include "base/text.h"
#include "broadcast/mismatch.h"

namespace tensorspec {
namespace {

// Output axes in which the same operands have size 1.
struct Group {
  Dims sizes;
  std::array<bool, 2> is_one;
};

std::vector<Group> group_axes(DimSpan x, DimSpan y, DimSpan output, bool fuse) {
  std::vector<Group> groups;
  const size_t rank = output.size();
  for (size_t axis = 0; axis < rank; ++axis) {
    const std::array is_one = {padded_dim(x, rank, axis).is(1), padded_dim(y, rank, axis).is(1)};
    if (fuse && is_one[0] && is_one[1]) continue;
    if (!fuse || groups.empty() || groups.back().is_one != is_one) groups.push_back({{}, is_one});
    groups.back().sizes.push_back(output[axis]);
  }
  if (groups.empty()) groups.push_back({{}, {true, true}});
  return groups;
}

Result<Dim> product_of(DimSpan dims) {
  const auto product = checked_product(dims);
  if (!product) return too_many_elements(dims);
  return Dim(*product);
}

Result<BroadcastPlan::Operand> plan_operand(std::span<const Group> groups, DimSpan fused,
                                            size_t side) {
  BroadcastPlan::Operand operand;
  for (size_t axis = 0; axis < fused.size(); ++axis) {
    const bool is_one = groups[axis].is_one[side];
    operand.reshape.push_back(is_one ? Dim(1) : fused[axis]);
    operand.repeats.push_back(is_one ? fused[axis] : Dim(1));
  }
  for (size_t axis = 0; axis < fused.size(); ++axis) {
    const Dim stride = TRY(product_of(DimSpan(operand.reshape).subspan(axis + 1)));
    operand.strides.push_back(operand.repeats[axis].is(1) ? stride : Dim(0));
  }
  return operand;
}

bool stretches_to(DimSpan from, DimSpan to) {
  if (from.size() > to.size()) return false;
  return std::ranges::equal(from, to.last(from.size()),
                            [](Dim own, Dim wanted) { return own.is(1) || own == wanted; });
}

Failure needs_known_sizes(const Shape& x, const Shape& y) {
  return fail(ErrorCode::kUnknownDimension, cat("A plan needs every size, but the shapes are ",
                                                to_string(x), " and ", to_string(y), "."));
}

}  // namespace

Result<BroadcastPlan> plan_broadcast(const Shape& x, const Shape& y, bool fuse) {
  if (!x || !y || !is_fully_known(*x) || !is_fully_known(*y)) return needs_known_sizes(x, y);
  BroadcastPlan plan;
  const std::array shapes = {x, y};
  if (const auto conflict = broadcast_into(shapes, plan.output_shape)) {
    return mismatch(shapes, *conflict);
  }
  plan.required = *x != *y;
  const std::vector<Group> groups = group_axes(*x, *y, plan.output_shape, fuse);
  for (const Group& group : groups) plan.fused_shape.push_back(TRY(product_of(group.sizes)));
  for (size_t side = 0; side < 2; ++side) {
    plan.operands[side] = TRY(plan_operand(groups, plan.fused_shape, side));
  }
  return plan;
}

Result<std::vector<Run>> plan_stretch(const Shape& from, const Shape& to) {
  if (!from || !to || !is_fully_known(*from) || !is_fully_known(*to)) {
    return needs_known_sizes(from, to);
  }
  if (!stretches_to(*from, *to)) {
    TRY(broadcast_shapes(std::array{from, to}));
    return fail(ErrorCode::kShapeMismatch,
                cat(to_string(from), " does not broadcast to ", to_string(to),
                    ": broadcasting only adds axes and stretches sizes of 1."));
  }
  std::vector<Run> runs;
  if (TRY(product_of(*to)).is(0)) return runs;
  runs.reserve(to->size() + 1);
  for (size_t axis = 0; axis < to->size(); ++axis) {
    if ((*to)[axis].is(1)) continue;
    const bool repeats = padded_dim(*from, to->size(), axis).is(1);
    if (runs.empty() || runs.back().repeats != repeats) runs.push_back({1, repeats});
    runs.back().size *= (*to)[axis].size();
  }
  if (runs.empty()) runs.push_back({1, false});
  return runs;
}

}  // namespace tensorspec
