#include "explain/advice/layouts.h"

#include <algorithm>

#include "ops/align.h"
#include "ops/rearrange.h"

namespace tensorspec::explain {
namespace {

// As code names it: the last is -1.
int written_axis(size_t axis, size_t rank) {
  return axis > 0 && axis + 1 == rank ? -1 : static_cast<int>(axis);
}

}  // namespace

bool agree(DimSpan a, DimSpan b, std::optional<size_t> free_axis) {
  const std::array pair = {without_names({a.begin(), a.end()}),
                           without_names({b.begin(), b.end()})};
  return ops::same_shape(pair, free_axis).has_value();
}

bool offer_to_add_axis(Advisor& advisor, size_t side, std::string_view name) {
  const Dims& few = advisor.finding.dims_of(side);
  const Dims& many = advisor.finding.dims_of(1 - side);
  if (many.size() != few.size() + 1) return false;
  return std::ranges::any_of(std::array{few.size(), size_t{0}, size_t{1}}, [&](size_t axis) {
    const bool has_batch = axis == 0 && !few.empty() && few[0].unknown();
    return axis <= few.size() && !many[axis].exceeds(1) && !has_batch &&
           advisor.offer(Cure::kAddAxis, advisor.operand(side), ops::with_axis(few, axis, Dim(1)),
                         cat("Give ", to_string(few), " the ",
                             axis == 0 ? "batch axis" : "axis of 1", " that it lacks"),
                         code_to_add_axis(advisor.library, name, written_axis(axis, many.size())));
  });
}

bool offer_to_drop_axis(Advisor& advisor, size_t side, std::string_view name) {
  const Dims& many = advisor.finding.dims_of(side);
  if (many.size() != advisor.finding.dims_of(1 - side).size() + 1) return false;
  for (size_t axis = many.size(); axis-- > 0;) {
    if (many[axis].is(1) &&
        advisor.offer(Cure::kDropAxis, advisor.operand(side), ops::without_axis(many, axis),
                      cat("Drop the axis of 1 from ", to_string(many)),
                      code_to_drop_axis(advisor.library, name, written_axis(axis, many.size()))))
      return true;
  }
  return false;
}

bool offer_to_transpose(Advisor& advisor, size_t side, std::string_view name) {
  const Dims& own = advisor.finding.dims_of(side);
  const Dims& other = advisor.finding.dims_of(1 - side);
  if (own.size() < 2 || own.size() != other.size()) return false;
  std::vector<int> order;
  for (size_t place = 0; place < own.size(); ++place) {
    // An unknown size would fit anywhere, so it stays where it is.
    const auto fits = [&](int axis) {
      const bool stays = !own[place].known() || !other[place].known();
      return !std::ranges::contains(order, axis) &&
             (stays ? std::cmp_equal(axis, place) : own[axis] == other[place]);
    };
    const std::vector<int> axes = axes_in_order(own.size());
    const auto source = std::ranges::find_if(axes, fits);
    if (source == axes.end()) return false;
    order.push_back(*source);
  }
  return advisor.offer(
      Cure::kTranspose, advisor.operand(side), ops::permute(own, order),
      cat(to_string(own), " has its axes in another order than ", to_string(other)),
      code_to_transpose(advisor.library, name, order));
}

bool offer_to_regroup(Advisor& advisor, size_t side, std::string_view name) {
  const Dims& own = advisor.finding.dims_of(side);
  const Dims& other = advisor.finding.dims_of(1 - side);
  if (own.size() < 2 || other.size() < 2 || own.size() == other.size()) return false;
  const DimSpan sample = DimSpan(other).subspan(1);
  const DimSpan own_sample = DimSpan(own).subspan(1);
  return is_fully_known(sample) && is_fully_known(own_sample) &&
         checked_product(sample) == checked_product(own_sample) &&
         advisor.offer(own.size() > other.size() ? Cure::kFlatten : Cure::kReshape,
                       advisor.operand(side), ops::with_axis(sample, 0, own[0]),
                       "Each sample has the right number of values, in another shape",
                       code_to_reshape(advisor.library, name, ops::with_axis(sample, 0, Dim())));
}

}  // namespace tensorspec::explain
