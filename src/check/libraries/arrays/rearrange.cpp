#include <algorithm>

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "check/libraries/arrays/strides.h"
#include "check/rules/broadcasting.h"
#include "check/rules/history.h"
#include "ops/reshape.h"

namespace tensorspec::check::arrays {
namespace {

// Whether the reshape only splits one named axis, as into heads, which may be assumed to work.
bool splits_one_axis(DimSpan from, DimSpan to) {
  const auto is_kept = [&](Dim dim) { return dim.is(1) || std::ranges::contains(to, dim); };
  return std::ssize(from) - std::ranges::count_if(from, is_kept) == 1;
}

Failure miscounted(const Call& call, const TensorOperand& x, const Dims& dims,
                   const ops::Mismatch& mismatch) {
  const bool has_open_size = mismatch.kind == ops::Mismatch::Kind::kNotMultiple;
  call.clash(mismatch, !has_open_size || splits_one_axis(x.dims(), dims)
                           ? Multiples::kAreAssumed
                           : Multiples::kAreNotAssumed);
  const std::string wanted = cat(
      "[", join(dims, ", ", [](Dim dim) { return dim.unknown() ? "-1" : to_string(dim); }), "]");
  std::string help;
  // The usual slip is a wrong count of features, after the convolutions.
  if (const auto features =
          call.sizes().product(x.dims().subspan(std::min<size_t>(x.rank(), 1))).value();
      features && dims.size() == 2 && x.rank() > 2 && call.rest().size() == 2) {
    help = cat("Each of the ", to_string(x.dims()[0]), " items has ", *features, " elements.");
    call.advice().fixes.push_back(
        {call.rest()[1].span, cat(*features), cat("Reshape to ", *features, " features.")});
  }
  return call.mismatch(
      cat(x.statement(), ", with ", call.sizes().spell(call.sizes().product(x.dims())),
          " elements, which do not fill ", wanted),
      help);
}

Result<Shape> reshaped(const Call& call, const TensorOperand& x) {
  SizeTable& sizes = call.sizes();
  const auto wanted = TRY(call.size_list("shape"));
  if (!wanted) return Shape();
  Dims dims;
  size_t open = 0;
  for (const Size& size : *wanted) {
    // To NumPy, any negative size is the open one.
    const bool is_negative = sizes.is_negative(size);
    if (is_negative && !size.is(-1) && is_torch(call))
      return call.invalid(cat("the size ", sizes.spell(size), " is negative"));
    open += is_negative ? 1 : 0;
    dims.push_back(sizes.to_dim(size));
  }
  if (open > 1) return call.invalid("only one size can be -1");
  if (open == 1 && std::ranges::contains(dims, Dim(0)))
    return call.mismatch("beside a size of 0, -1 could be any size");
  const auto settled = ops::reshape(sizes, x.shape, dims);
  if (!settled) return miscounted(call, x, dims, settled.error());
  return *settled;
}

Tensor finish_reshape(const Call& call, const TensorOperand& x, Tensor result) {
  result.contents = is_fully_known(result.dims()) ? x.contents : std::nullopt;
  result.classes = x.classes;
  result.history =
      result.shape == x.shape ? x.history : after_reshape(call[0].value, result.dims());
  return result;
}

// Each new axis is the old axis that `sources` names, or a new one of size 1.
Tensor rearranged(const Call& call, const Tensor& x, std::span<const int> sources) {
  const std::vector<Size> old = strides_of(call.sizes(), x);
  Dims dims;
  std::vector<Size> strides;
  for (const int source : sources) {
    dims.push_back(source == Fix::kNewAxis ? Dim(1) : x.dims()[source]);
    strides.push_back(source == Fix::kNewAxis ? Size(1) : old[source]);
  }
  return strided(call.sizes(), x, std::move(dims), std::move(strides));
}

Tensor transposed(const Call& call, const Tensor& x, std::span<const int> order) {
  if (x.rank() < 2) return x;
  Tensor result = rearranged(call, x, order);
  result.history.is_transposed = true;
  // A row that is turned into a column is as deliberate as a new axis.
  result.history.ends_in_new_axis = result.dims().back().is(1) && !x.dims().back().is(1);
  result.history.reduction = x.history.reduction;
  return result;
}

}  // namespace

Result<Value> reshape(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const Shape shape = TRY(reshaped(call, x));
  if (!shape) return x.with(shape);
  Tensor copy = x.with(shape);
  copy.layout = {};
  return finish_reshape(call, x, viewed(call.sizes(), x, *shape).value_or(copy));
}

Result<Value> view(const Call& call) {
  const TensorOperand x = TRY(call.input());
  if (call["shape"].value.is<DType>() || call.has("dtype"))
    return unmodelled("a view as another dtype");
  const Shape shape = TRY(reshaped(call, x));
  if (!shape) return x.with(shape);
  if (auto result = viewed(call.sizes(), x, *shape))
    return finish_reshape(call, x, *std::move(result));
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
  std::vector<int> order = explain::axes_in_order(x.rank());
  std::ranges::reverse(order);
  const std::string_view name = is_torch(call) ? "dims" : "axes";
  if (!call.has(name) && !is_torch(call))
    return x.shape ? transposed(call, x, order) : x.with(Shape());
  const auto given = TRY(call.integers(name));
  if (!x.shape) return x.with(Dims(given.size()));
  if (given.size() != x.rank())
    return call.mismatch(cat("it is given ", given.size(), " axes, but ", x.statement()));
  for (size_t i = 0; i < given.size(); ++i) {
    order[i] = static_cast<int>(TRY(call.axis_of(x, given[i])));
    if (std::ranges::contains(std::span(order).first(i), order[i]))
      return call.invalid(cat("axis ", given[i], " is listed twice"));
  }
  return transposed(call, x, order);
}

Result<Value> swap_axes(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto* names = call.function().parameters.begin();
  const std::array given = {TRY(call.integer(names[1], 0)), TRY(call.integer(names[2], 0))};
  if (!x.shape) return x.with(Shape());
  const std::array axes = {TRY(call.axis_of(x, given[0])), TRY(call.axis_of(x, given[1]))};
  std::vector<int> order = explain::axes_in_order(x.rank());
  if (x.rank() > 1) std::swap(order[axes[0]], order[axes[1]]);
  return transposed(call, x, order);
}

Result<Value> squeeze(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto axes = call.has("axis") ? TRY(call.integers("axis")) : std::vector<int64_t>();
  if (!x.shape) return x.with(Shape());
  std::vector<uint8_t> is_named(x.rank() + 1, call.has("axis") ? 0 : 1);
  for (const int64_t axis : axes) {
    const bool is_lenient = x.rank() == 0 && call["axis"].value.is<Size>();
    if (is_named[TRY(call.axis_of(x, axis, is_lenient ? 1 : 0))]++ != 0)
      return call.invalid(cat("axis ", axis, " is listed twice"));
  }
  // Asked to squeeze an axis that is not 1, PyTorch does nothing, and NumPy fails.
  const bool insists = call.has("axis") && !is_torch(call);
  std::vector<int> kept;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    const Dim dim = x.dims()[axis];
    if (is_named[axis] != 0 && insists && !unify(dim, Dim(1)))
      return call.mismatch(cat("axis ", axis, " must have size 1, but ", x.statement()));
    if (is_named[axis] != 0 && !insists && dim.unknown()) return x.with(Shape());
    if (is_named[axis] == 0 || !unify(dim, Dim(1))) kept.push_back(static_cast<int>(axis));
  }
  Tensor result = rearranged(call, x, kept);
  result.contents = x.contents;
  result.history.ends_in_new_axis =
      x.history.ends_in_new_axis && !kept.empty() && kept.back() + 1 == std::ssize(x.dims());
  return result;
}

Result<Value> unsqueeze(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto axes = TRY(call.integers("axis"));
  if (!x.shape) return x.with(Shape());
  std::vector<int> sources(x.rank() + axes.size());
  for (const int64_t axis : axes) {
    if (std::exchange(sources[TRY(call.axis_of(x, axis, axes.size()))], Fix::kNewAxis) != 0)
      return call.invalid(cat("axis ", axis, " is listed twice"));
  }
  int next = 0;
  for (int& source : sources) source = source == Fix::kNewAxis ? source : next++;
  Tensor result = rearranged(call, x, sources);
  result.contents = x.contents;
  result.history = after_new_axis(x, !sources.empty() && sources.back() == Fix::kNewAxis);
  return result;
}

Result<Value> expand(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const auto wanted = TRY(call.size_list(is_torch(call) ? "size" : "shape"));
  if (!wanted) return x.with(Shape());
  const std::vector<Size> old = strides_of(call.sizes(), x);
  Dims dims;
  std::vector<Size> strides;
  for (const Size& size : *wanted) {
    const size_t depth = wanted->size() - dims.size();
    const bool is_old = depth <= x.rank();
    const Dim own = is_old ? dim_at_depth(x.dims(), depth) : Dim();
    const bool keeps = size.is(-1) && is_torch(call) && (is_old || !x.shape);
    if (!keeps && call.sizes().is_negative(size))
      return call.invalid(cat("the size ", call.sizes().spell(size), " is negative"));
    dims.push_back(keeps ? own : call.sizes().to_dim(size));
    strides.push_back(!x.shape ? Size() : !is_old || own.is(1) ? Size(0) : old[x.rank() - depth]);
  }
  const auto shape = ops::broadcast_to(x.shape, dims);
  if (!shape) {
    call.clash(shape.error());
    call.advice().operands = {SizeTable::without_quotients(x.shape),
                              SizeTable::without_quotients(dims)};
    return call.mismatch(cat(x.statement(), ", which does not stretch to ", to_string(dims)),
                         "Only sizes of 1 stretch, and shapes align from the right.");
  }
  report_broadcast(call, std::array{x.shape, *shape}, *shape);
  return strided(call.sizes(), x, shape->value_or(dims), std::move(strides));
}

}  // namespace tensorspec::check::arrays
