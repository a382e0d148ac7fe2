#include <algorithm>

#include "infer/attempt.h"
#include "infer/infer.h"

namespace tensorspec::infer {
namespace {

using Items = std::span<const ops::IndexItem>;

// NumPy refuses an array that has positions in it for an empty axis, whatever they are.
ops::Ruled<void> require_something_to_pick(DimSpan dims, Items items) {
  size_t spare_axes = dims.size();
  bool picks_something = true;
  for (const ops::IndexItem& item : items) {
    spare_axes -= ops::axes_taken(item).value_or(0);
    const auto* picks = std::get_if<ops::Picks>(&item);
    if (picks == nullptr) continue;
    if (!picks->shape) return {};
    for (const Dim dim : *picks->shape) picks_something &= !dim.unknown() && !dim.is(0);
  }
  size_t axis = 0;
  for (size_t at = 0; at < items.size(); ++at) {
    const auto* picks = std::get_if<ops::Picks>(&items[at]);
    if (picks != nullptr && dims[axis].is(0) && (picks_something || picks->shape->empty()))
      return ops::refuse(ops::Mismatch::Kind::kOutOfRange, Dim(0), {}, {0, axis}, {at + 1});
    const bool is_rest = std::holds_alternative<ops::OtherAxes>(items[at]);
    axis += is_rest ? spare_axes : ops::axes_taken(items[at]).value_or(0);
  }
  return {};
}

Failure explain_index(const Attempt& attempt, Items items, const ops::Mismatch& mismatch) {
  using enum ops::Mismatch::Kind;
  if (mismatch.kind == kTooFewAxes)
    return attempt.refuse(mismatch, "Each number, slice and array takes one axis.");
  if (mismatch.kind == kOutOfRange)
    return attempt.refuse(mismatch, "Along an axis of size n, positions run from -n to n - 1.");
  std::array<Shape, 3> shapes = {attempt.operands[0]};
  ops::Mismatch among_these = mismatch;
  for (const size_t side : {0, 1}) {
    size_t& operand = among_these.places[side].operand;
    shapes[side + 1] = std::get_if<ops::Picks>(&items[operand - 1])->shape;
    operand = side + 1;
  }
  return Attempt{"index", shapes}.refuse(among_these, "The arrays in an index must broadcast.");
}

}  // namespace

Result<Shape> index(SizeTable& sizes, const Shape& shape, Items items) {
  const Attempt attempt{"index", {&shape, 1}};
  bool has_rest = false;
  for (const ops::IndexItem& item : items) {
    if (std::holds_alternative<ops::OtherAxes>(item) && std::exchange(has_rest, true))
      return attempt.misuse({"\"...\" is given twice"}, "An index may have only one.");
    if (const auto* slice = std::get_if<ops::Slice>(&item); slice != nullptr && slice->step.is(0))
      return attempt.misuse({"a slice has a step of 0"}, "A step is positive or negative.");
  }
  auto result = ops::index(sizes, shape, items, ops::Integers::kAreArrays);
  if (!result) return explain_index(attempt, items, result.error());
  if (shape && std::ranges::contains(*shape, Dim(0))) {
    if (const auto picked = require_something_to_pick(*shape, items); !picked)
      return explain_index(attempt, items, picked.error());
  }
  return *std::move(result);
}

}  // namespace tensorspec::infer
