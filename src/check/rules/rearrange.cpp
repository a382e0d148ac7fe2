#include "check/rules/rearrange.h"

#include <algorithm>

#include "check/rules/broadcasting.h"
#include "check/rules/history.h"
#include "check/rules/strides.h"
#include "ops/rearrange.h"
#include "ops/reshape.h"

namespace tensorspec::check {
namespace {

// Whether the reshape only splits one named axis, as into heads, which may be assumed to work.
bool splits_one_axis(DimSpan from, DimSpan to) {
  const auto is_kept = [&](Dim dim) { return dim.is(1) || std::ranges::contains(to, dim); };
  return std::ssize(from) - std::ranges::count_if(from, is_kept) == 1;
}

Failure miscounted(const Call& call, const TensorOperand& x, const Dims& dims,
                   const ops::Mismatch& mismatch) {
  const bool has_open_size = mismatch.kind == ops::Mismatch::Kind::kNotMultiple;
  const std::string wanted = cat(
      "[", join(dims, ", ", [](Dim dim) { return dim.unknown() ? "-1" : to_string(dim); }), "]");
  std::string help = has_open_size ? "" : "Write -1 for one size to have it worked out.";
  // The usual slip is a wrong count of features, after the convolutions.
  if (const auto features =
          call.sizes().product(x.dims().subspan(std::min<size_t>(x.rank(), 1))).value();
      features && dims.size() == 2 && x.rank() > 2 && call.rest().size() == 2) {
    help = cat("Each of the ", to_string(x.dims()[0]), " items has ", *features, " elements.");
  }
  const std::string count = mismatch.places[0].operand == 1
                                ? cat("a multiple of ", to_string(mismatch.amounts[1]))
                                : call.sizes().spell(call.sizes().product(x.dims()));
  const bool may_fill = has_open_size && !is_fully_known(mismatch.amounts);
  return call.mismatch(cat(x.statement(), ", with ", count,
                           count == "1" ? " element, which does not " : " elements, which do not ",
                           may_fill ? "always " : "", "fill ", wanted),
                       help);
}

Result<Shape> reshaped(const Call& call, const TensorOperand& x, OpenSize open_size) {
  SizeTable& sizes = call.sizes();
  const auto wanted = TRY(call.size_list("shape"));
  if (!wanted) return Shape();
  Dims dims;
  size_t open = 0;
  for (const Size& size : *wanted) {
    const bool is_negative = sizes.is_negative(size);
    if (is_negative && !size.is(-1) && open_size != OpenSize::kAnyNegative)
      return call.invalid(cat("the size ", sizes.spell(size), " is negative"));
    open += is_negative ? 1 : 0;
    dims.push_back(sizes.to_dim(size));
  }
  if (open > 1) return call.invalid("only one size can be -1");
  if (open == 1 && open_size != OpenSize::kMinusOneEvenBesideZero &&
      std::ranges::contains(dims, Dim(0)))
    return call.mismatch("beside a size of 0, -1 could be any size");
  const auto settled = ops::reshape(sizes, x.shape, dims);
  if (settled) return *settled;
  const ops::Mismatch& mismatch = settled.error();
  const bool has_open_size = mismatch.kind == ops::Mismatch::Kind::kNotMultiple;
  if (!call.clash(mismatch, !has_open_size                    ? Multiples::kAreAssumed
                            : splits_one_axis(x.dims(), dims) ? multiples_in(call.library())
                                                              : Multiples::kAreNotAssumed))
    return miscounted(call, x, dims, mismatch);
  if (!has_open_size) return dims;
  const Size total = sizes.resolved(sizes.to_size(mismatch.amounts[0]));
  const Size rest = sizes.resolved(sizes.to_size(mismatch.amounts[1]));
  const bool keeps_first = dims[0].unknown() && x.rank() > 1 &&
                           call.runtime.variables.is_one_row(
                               call, sizes.resolved(sizes.product(x.dims().subspan(1))), rest);
  *std::ranges::find_if(dims, &Dim::unknown) =
      keeps_first ? x.dims()[0] : sizes.to_dim(sizes.floor_divide(total, rest));
  return dims;
}

Tensor finish_reshape(const Call& call, const TensorOperand& x, Tensor result) {
  result.contents = is_fully_known(result.dims()) ? x.contents : std::nullopt;
  result.classes = x.classes;
  result.history =
      result.shape == x.shape ? x.history : after_reshape(call[0].value, result.dims());
  return result;
}

Tensor rearranged(const Call& call, const Tensor& x, std::span<const int> sources) {
  const std::vector<Size> old = strides_of(call.sizes(), x);
  std::vector<Size> strides;
  strides.reserve(sources.size());
  for (const int source : sources)
    strides.push_back(source == Fix::kNewAxis ? Size(1) : old[source]);
  return strided(call.sizes(), x, ops::permute(x.dims(), sources), std::move(strides));
}

Tensor transposed(const Call& call, const Tensor& x, std::span<const int> order) {
  Tensor result = x.rank() < 2 ? x : rearranged(call, x, order);
  result.is_variable = false;
  if (x.rank() < 2) return result;
  result.history.is_transposed = true;
  // A row that is turned into a column is as deliberate as a new axis.
  result.history.ends_in_new_axis = result.dims().back().is(1) && !x.dims().back().is(1);
  result.history.reduction = x.history.reduction;
  return result;
}

}  // namespace

Result<Value> reshape_with(const Call& call, OpenSize open_size) {
  if (call[0].value.is<Unknown>())
    return call.runtime.need_tensor(call[0].value, call.library(), Need::kArray);
  const TensorOperand x = TRY(call.input());
  const Shape shape = TRY(reshaped(call, x, open_size));
  if (!shape) return x.with(shape);
  Tensor copy = x.with(shape);
  copy.layout = {};
  return finish_reshape(call, x, viewed(call.sizes(), x, *shape).value_or(copy));
}

Result<Value> view(const Call& call) {
  const TensorOperand x = TRY(call.input());
  if (call["shape"].value.is<DType>() || call.has("dtype"))
    return unmodelled("a view as another dtype");
  const Shape shape = TRY(reshaped(call, x, OpenSize::kMinusOne));
  if (!shape) return x.with(shape);
  if (auto result = viewed(call.sizes(), x, *shape))
    return finish_reshape(call, x, *std::move(result));
  call.runtime.variables.aftermath.verdict = Variables::Verdict::kCannotBeMet;
  if (x.span.is_in_project())
    call.advice().fixes.push_back(x.rewritten(cat(x.span, ".contiguous()")));
  return call.mismatch(
      cat(x.statement(),
          ", whose elements are no longer in order in memory, so it cannot be viewed as ",
          to_string(shape)),
      "Use `reshape`, or call `contiguous()` first.");
}

Result<Value> permute(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto given = TRY(call.integers(call.parameter(1)));
  if (!x.shape) return x.with(Dims(given.size()));
  if (given.size() != x.rank())
    return call.mismatch(cat("it is given ", given.size(), " axes, but ", x.statement()));
  return transposed(call, x, TRY(call.distinct_axes(x, given)));
}

Result<Value> transpose(const Call& call) {
  if (call.has(call.parameter(1))) return permute(call);
  const TensorOperand x = TRY(call.input());
  std::vector<int> order = explain::axes_in_order(x.rank());
  std::ranges::reverse(order);
  return x.shape ? transposed(call, x, order) : x.with(Shape());
}

Result<Value> swap_axes(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const std::array given = {TRY(call.integer(call.parameter(1), 0)),
                            TRY(call.integer(call.parameter(2), 0))};
  if (!x.shape) {
    Dims last = x.last_axes;
    if (std::max(given[0], given[1]) >= 0 || -std::min(given[0], given[1]) > std::ssize(last))
      return x.with(Shape());
    std::swap(last[last.size() + given[0]], last[last.size() + given[1]]);
    return x.with_axes(std::move(last));
  }
  const std::array axes = {TRY(call.axis_of(x, given[0])), TRY(call.axis_of(x, given[1]))};
  std::vector<int> order = explain::axes_in_order(x.rank());
  if (x.rank() > 1) std::swap(order[axes[0]], order[axes[1]]);
  return transposed(call, x, order);
}

Result<Value> squeeze_with(const Call& call, Squeezes squeezes) {
  const TensorOperand x = TRY(call.input());
  const auto given = call.has("axis") ? TRY(call.integers("axis")) : std::vector<int64_t>();
  if (!x.shape) return x.with(Shape());
  const bool is_set = squeezes == Squeezes::kEachOfASet;
  const bool takes_all = is_set ? given.empty() : !call.has("axis");
  std::vector<int> dropped = explain::axes_in_order(takes_all ? x.rank() : 0);
  if (is_set) {
    for (const int64_t axis : given)
      dropped.push_back(static_cast<int>(TRY(call.axis_of(x, axis))));
  } else if (!takes_all) {
    // Given one plain axis, a scalar passes for a vector, but has nothing to drop.
    const bool is_lenient = x.rank() == 0 && call["axis"].value.is<Size>();
    dropped = TRY(call.distinct_axes(x, given, is_lenient ? 1 : 0));
    if (x.rank() == 0) dropped.clear();
  }
  if (takes_all || squeezes == Squeezes::kThoseOfSizeOne) {
    const auto size_at = [&](int axis) {
      return call.sizes().resolved(call.sizes().to_size(x.dims()[axis]));
    };
    const auto may_be_one = [&](int axis) {
      return size_at(axis).unknown() || call.sizes().may_be_one(size_at(axis));
    };
    if (std::ranges::any_of(dropped, may_be_one)) return x.with(Shape());
    std::erase_if(dropped, [&](int axis) { return !size_at(axis).is(1); });
  }
  const auto kept = ops::squeeze(x.dims(), dropped);
  if (!kept)
    return call.mismatch(
        cat("axis ", kept.error().places[0].axis, " must have size 1, but ", x.statement()));
  Tensor result = rearranged(call, x, *kept);
  result.contents = x.contents;
  result.history.ends_in_new_axis =
      x.history.ends_in_new_axis && !kept->empty() && kept->back() + 1 == std::ssize(x.dims());
  return result;
}

Result<Value> expand_dims(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto axes = TRY(call.integers("axis"));
  if (!x.shape) return x.with(Shape());
  const auto sources = ops::expand_dims(x.rank(), TRY(call.distinct_axes(x, axes, axes.size())));
  Tensor result = rearranged(call, x, sources);
  result.contents = x.contents;
  result.history = after_new_axis(x, !sources.empty() && sources.back() == Fix::kNewAxis);
  return result;
}

Result<Value> unsqueeze(const Call& call) {
  TRY(call.integer("axis", 0));
  return expand_dims(call);
}

Result<Value> broadcast_with(const Call& call, MinusOne minus_one) {
  const TensorOperand x = TRY(call.input());
  const auto wanted = TRY(call.size_list(call.parameter(1)));
  if (!wanted) return x.with(Shape());
  const std::vector<Size> old = strides_of(call.sizes(), x);
  Dims dims;
  std::vector<Size> strides;
  for (const Size& size : *wanted) {
    const size_t depth = wanted->size() - dims.size();
    const bool is_old = depth <= x.rank();
    const Dim own = is_old ? dim_at_depth(x.dims(), depth) : Dim();
    const bool keeps = size.is(-1) && minus_one == MinusOne::kKeepsTheSize && (is_old || !x.shape);
    if (!keeps && call.sizes().is_negative(size))
      return call.invalid(cat("the size ", call.sizes().spell(size), " is negative"));
    dims.push_back(keeps ? own : call.sizes().to_dim(size));
    strides.push_back(!x.shape ? Size() : !is_old || own.is(1) ? Size(0) : old[x.rank() - depth]);
  }
  const auto shape = ops::broadcast_to(x.shape, dims);
  if (!shape) {
    call.clash(shape.error(), multiples_in(call.library()));
    call.advice().operands = {x.shape, dims};
    return call.mismatch(cat(x.statement(), ", which does not stretch to ", to_string(dims)),
                         "Only sizes of 1 stretch, and shapes align from the right.");
  }
  report_broadcast(call, std::array{x.shape, *shape}, *shape);
  return strided(call.sizes(), x, shape->value_or(dims), std::move(strides));
}

}  // namespace tensorspec::check
