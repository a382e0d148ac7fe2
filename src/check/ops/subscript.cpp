#include <algorithm>

#include "base/text.h"
#include "check/ops/ops.h"
#include "ops/index.h"

namespace tensorspec::check {
namespace {

using Span = rules::Positions;

const std::vector<Value>* slice_parts(const Value& value) {
  const auto* sequence = value.as<Sequence>();
  return sequence != nullptr && sequence->kind == Sequence::Kind::kSlice ? sequence->items.get()
                                                                         : nullptr;
}

Result<Size> read_index(const Value& value) {
  if (const auto* size = value.as<Size>()) return *size;
  const auto* tensor = value.as<Tensor>();
  if (tensor != nullptr && takes::is_index(tensor->dtype) && tensor->rank() == 0)
    return tensor->contents ? tensor->contents->front() : Size();
  const bool is_many = tensor != nullptr || value.items() != nullptr;
  return fail(
      ErrorCode::kInvalidArgument,
      cat("An index must be an integer, a slice, None or `...`, not ", describe(value), "."),
      is_many            ? "To pick several positions, use tf.gather."
      : value.is<Real>() ? "In Python, / gives a float; use //."
                         : "");
}

Result<Span> resolve_slice(SizeTable& sizes, std::span<const Value> parts, const Size& length) {
  rules::Slice slice;
  if (!parts[0].is<None>()) slice.start = TRY(read_index(parts[0]));
  if (!parts[1].is<None>()) slice.stop = TRY(read_index(parts[1]));
  if (!parts[2].is<None>()) slice.step = TRY(read_index(parts[2]));
  if (slice.step.is(0))
    return fail(ErrorCode::kInvalidArgument, "The step of a slice cannot be 0.");
  return rules::positions_of(sizes, slice, length);
}

Result<Span> resolve_index(SizeTable& sizes, const Operand& object, const Value& index,
                           const Size& length) {
  const Size given = TRY(read_index(index));
  if (const auto position = rules::position_of(sizes, given, length)) return Span{*position, 1, 1};
  return fail(
      ErrorCode::kShapeMismatch,
      cat("Index ", sizes.spell(given), " is out of range for a size of ", sizes.spell(length),
          ": ", backticked(object.span), " is ", describe(object.value), "."));
}

template <class T>
std::optional<std::vector<T>> pick(const std::vector<T>& items, const Span& span) {
  const auto [first, count, step] =
      std::tuple(span.first.value(), span.count.value(), span.step.value());
  if (!first || !count || !step) return std::nullopt;
  std::vector<T> picked;
  picked.reserve(*count);
  for (int64_t i = 0; i < *count; ++i) picked.push_back(items[*first + i * *step]);
  return picked;
}

Result<Value> index_sequence(SizeTable& sizes, const Operand& object, const Value& index) {
  const std::vector<Value>& items = *object.value.items();
  const auto length = static_cast<int64_t>(items.size());
  const auto* parts = slice_parts(index);
  auto picked = pick(items, TRY(parts != nullptr ? resolve_slice(sizes, *parts, length)
                                                 : resolve_index(sizes, object, index, length)));
  if (!picked)
    return fail(ErrorCode::kUnsupported, "The checker needs a plain number to index a list.");
  return parts != nullptr ? make_sequence(object.value.as<Sequence>()->kind, *std::move(picked))
                          : picked->front();
}

// x[mask] keeps an unknown number of the positions that the mask covers.
Result<Value> index_by_mask(const TensorOperand& x, const TensorOperand& mask) {
  if (!x.shape || !mask.shape) return Tensor{x.dtype, Shape()};
  bool fits = mask.rank() > 0 && mask.rank() <= x.rank();
  for (size_t axis = 0; fits && axis < mask.rank(); ++axis)
    fits = unify(x.dims()[axis], mask.dims()[axis]).has_value();
  if (fits) return Tensor{x.dtype, with_axis(x.dims().subspan(mask.rank()), 0, Dim())};
  return fail(ErrorCode::kShapeMismatch, cat("A mask must match the leading axes, but ",
                                             x.statement(), " and ", mask.statement(), "."));
}

Result<Value> index_tensor(SizeTable& sizes, const Operand& object, const TensorOperand& x,
                           std::span<const Value> items) {
  const auto ellipses =
      std::ranges::count_if(items, [](const Value& item) { return item.is<Ellipsis>(); });
  const size_t used = items.size() - ellipses - std::ranges::count_if(items, [](const Value& item) {
                        return item.is<None>();
                      });
  if (ellipses > 1) return fail(ErrorCode::kInvalidArgument, "An index can hold only one `...`.");
  if (x.shape && used > x.rank())
    return fail(ErrorCode::kShapeMismatch, cat("This indexes ", used, used == 1 ? " axis" : " axes",
                                               ", but ", x.statement(), "."));

  const Dims source = x.shape.value_or(Dims(used));
  Tensor result{x.dtype, Dims(), x.rank() <= 1 ? x.contents : std::nullopt};
  Dims dims;
  size_t axis = 0;
  const auto keep_axes = [&](size_t count) {
    for (; count > 0; --count) {
      dims.push_back(source[axis++]);
      result.history.ends_in_new_axis = axis == source.size() && x.history.ends_in_new_axis;
    }
  };
  for (const Value& item : items) {
    if (item.is<Ellipsis>()) {
      keep_axes(source.size() - used);
    } else if (item.is<None>()) {
      dims.emplace_back(1);
      result.history.ends_in_new_axis = true;
    } else {
      const Size length = sizes.to_size(source[axis++]);
      const auto* parts = slice_parts(item);
      const Span span = TRY(parts != nullptr ? resolve_slice(sizes, *parts, length)
                                             : resolve_index(sizes, object, item, length));
      if (result.contents) result.contents = pick(*result.contents, span);
      if (parts == nullptr) continue;
      dims.push_back(sizes.to_dim(span.count));
      result.history.ends_in_new_axis = axis == source.size() && x.history.ends_in_new_axis;
    }
  }
  keep_axes(source.size() - axis);
  result.shape = x.shape ? Shape(dims) : Shape();
  return result;
}

}  // namespace

Result<Value> subscript(const Site& site, const Operand& object, const Operand& index) {
  if (object.value.items() != nullptr) return index_sequence(site.sizes(), object, index.value);
  if (object.value.is<UnknownShape>())
    return slice_parts(index.value) != nullptr ? object.value : None{};
  const auto* tensor = object.value.as<Tensor>();
  if (tensor == nullptr)
    return fail(
        ErrorCode::kInvalidArgument,
        cat(backticked(object.span), " is ", describe(object.value), ", which cannot be indexed."));
  const TensorOperand x{*tensor, object.span};
  if (const auto* mask = index.value.as<Tensor>(); mask != nullptr && is_bool(mask->dtype))
    return index_by_mask(x, {*mask, index.span});
  const auto* items = index.value.items();
  return index_tensor(site.sizes(), object, x,
                      items != nullptr ? std::span(*items) : std::span(&index.value, 1));
}

}  // namespace tensorspec::check
