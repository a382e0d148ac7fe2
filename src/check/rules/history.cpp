#include "check/rules/history.h"

#include <algorithm>

#include "broadcast/explain.h"
#include "check/values/numbers.h"

namespace tensorspec::check {
namespace {

// Some sums are meant to meet as a column and a row: squared lengths, which give all pairwise
// distances, and a table's row sums with its column sums.
bool are_meant_to_pair_up(const Reduction* a, const Reduction* b) {
  if (a == nullptr || b == nullptr) return false;
  return a == b || (a->is_of_squares && b->is_of_squares) ||
         (a->source == b->source && a->axis != b->axis);
}

}  // namespace

History after_reduction(const Tensor& x, size_t innermost_axis, size_t rank) {
  if (rank == 0) return {};
  return {.reduction = std::make_shared<const Reduction>(x.shape.value_or(Dims()), innermost_axis,
                                                         rank, x.history.is_squared)};
}

History after_new_axis(const Tensor& x, bool is_last) {
  return {.ends_in_new_axis = is_last || x.history.ends_in_new_axis,
          .reduction = x.history.reduction,
          .is_range = x.history.is_range};
}

History after_reshape(const Value& x, DimSpan dims) {
  const auto source = x.shared_tensor();
  if (source == nullptr || dims.size() <= source->rank() || !dims.back().is(1)) return {};
  // A vector is often reshaped to a column only to match another, so that is not taken as
  // deliberate.
  const bool is_column = source->rank() == 1 && dims.size() == 2 && !source->history.is_range;
  History history = after_new_axis(*source, !is_column);
  if (is_column) history.reshaped_from = source;
  return history;
}

History after_broadcast(std::span<const TensorOperand> tensors, const Shape& result) {
  History history;
  const bool ends_in_one = result && !result->empty() && result->back().is(1);
  for (const TensorOperand& tensor : tensors) {
    const History& own = tensor.history;
    history.ends_in_new_axis = history.ends_in_new_axis || (own.ends_in_new_axis && ends_in_one);
    const bool is_column =
        own.reduction && tensor.rank() > own.reduction->rank && tensor.dims().back().is(1);
    const bool meets_transpose = std::ranges::any_of(
        tensors, [](const TensorOperand& each) { return each.history.is_transposed; });
    if (own.reduction && (is_column || meets_transpose)) own.reduction->is_used_both_ways = true;
    if (tensor.shape != result) continue;
    if (own.reduction) history.reduction = own.reduction;
    if (own.reshaped_from) history.reshaped_from = own.reshaped_from;
    history.is_range = history.is_range || own.is_range;
  }
  for (const Tensor& tensor : tensors) {
    if (tensor.needs_gradient && tensor.history.unfit_target)
      history.unfit_target = tensor.history.unfit_target;
  }
  return history;
}

bool is_squaring(std::string_view symbol, const Value& a, const Value& b) {
  return symbol == "**" ? real_value(b) == 2.0 : symbol == "*" && a.as<Tensor>() == b.as<Tensor>();
}

bool is_accidental_outer(const Tensor& column, const Tensor& vector, const Value& written_vector) {
  const History& history = column.history;
  if (history.ends_in_new_axis || column.rank() <= vector.rank() || vector.rank() == 0)
    return false;
  if (history.reshaped_from && history.reshaped_from.get() == written_vector.as<Tensor>())
    return false;
  if (are_meant_to_pair_up(history.reduction.get(), vector.history.reduction.get())) return false;
  // Unless it is traced, an unknown size comes from the data, and is seldom the other's size.
  if (column.library->is_eager && std::ranges::any_of(column.dims(), &Dim::unknown) !=
                                      std::ranges::any_of(vector.dims(), &Dim::unknown))
    return false;
  return is_column_against_vector(column.dims(), vector.dims()) ||
         is_column_against_vector(column.dims().last(vector.rank() + 1), vector.dims());
}

bool is_misaligned(const Tensor& reduced, const Tensor& whole) {
  const Reduction* reduction = reduced.history.reduction.get();
  if (reduction == nullptr || whole.history.is_transposed || whole.shape != reduction->source ||
      reduced.rank() >= whole.rank() || reduced.rank() != reduction->rank)
    return false;
  const size_t inner_axes = reduction->source.size() - 1 - reduction->axis;
  const DimSpan slid = reduced.dims().first(reduced.rank() - std::min(inner_axes, reduced.rank()));
  return std::ranges::any_of(slid, [](Dim dim) { return !dim.is(1); });
}

}  // namespace tensorspec::check
