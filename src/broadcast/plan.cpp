#include "broadcast/plan.h"

#include "base/text.h"
#include "broadcast/mismatch.h"

namespace tensorspec {
namespace {

using Shapes = std::span<const Shape>;

// Output axes in which the same operands have size 1.
struct Group {
  Dims sizes;
  // The first of them.
  size_t axis = 0;
};

std::vector<Group> group_axes(Shapes shapes, DimSpan output, bool fuse) {
  std::vector<Group> groups;
  const size_t rank = output.size();
  for (size_t axis = 0; axis < rank; ++axis) {
    if (fuse && output[axis].is(1)) continue;
    const auto is_as_before = [&](const Shape& shape) {
      return padded_dim(*shape, rank, axis).is(1) ==
             padded_dim(*shape, rank, groups.back().axis).is(1);
    };
    if (!fuse || groups.empty() || !std::ranges::all_of(shapes, is_as_before))
      groups.push_back({{}, axis});
    groups.back().sizes.push_back(output[axis]);
  }
  if (groups.empty()) groups.push_back({});
  return groups;
}

Result<Dim> product_of(DimSpan dims) {
  const auto product = checked_product(dims);
  if (!product) return too_many_elements(dims);
  return Dim(*product);
}

Result<BroadcastPlan::Operand> plan_operand(std::span<const Group> groups, DimSpan fused,
                                            DimSpan own, size_t rank) {
  BroadcastPlan::Operand operand;
  for (size_t axis = 0; axis < fused.size(); ++axis) {
    const bool is_one = own.empty() || padded_dim(own, rank, groups[axis].axis).is(1);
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

Status require_known_sizes(Shapes shapes) {
  for (const Shape& shape : shapes) {
    if (shape && is_fully_known(*shape)) continue;
    const auto shown = join(shapes, " and ", [](const Shape& each) { return to_string(each); });
    return fail(ErrorCode::kUnknownDimension,
                cat("A plan needs every size, but the shapes are ", shown, "."));
  }
  return {};
}

}  // namespace

Result<BroadcastPlan> plan_broadcast(Shapes shapes, bool fuse) {
  TRY(require_known_sizes(shapes));
  BroadcastPlan plan;
  if (const auto conflict = broadcast_into(shapes, plan.output_shape)) {
    return mismatch(shapes, *conflict);
  }
  const std::vector<Group> groups = group_axes(shapes, plan.output_shape, fuse);
  for (const Group& group : groups) plan.fused_shape.push_back(TRY(product_of(group.sizes)));
  plan.operands.resize(shapes.size());
  for (size_t at = 0; at < shapes.size(); ++at) {
    plan.required |= shapes[at] != shapes[0];
    plan.operands[at] =
        TRY(plan_operand(groups, plan.fused_shape, *shapes[at], plan.output_shape.size()));
  }
  return plan;
}

Result<std::vector<Run>> plan_stretch(const Shape& from, const Shape& to) {
  const std::array shapes = {from, to};
  TRY(require_known_sizes(shapes));
  if (!stretches_to(*from, *to)) {
    TRY(broadcast_shapes(shapes));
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
