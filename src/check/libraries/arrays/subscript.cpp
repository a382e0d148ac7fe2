#include <algorithm>

#include "check/libraries/arrays/devices.h"
#include "check/rules/history.h"
#include "check/rules/slices.h"
#include "check/rules/strides.h"
#include "check/values/numbers.h"

namespace tensorspec::check::arrays {
namespace {

using enum Object::Kind;

struct Index {
  std::vector<ops::IndexItem> items;
  // For each item that is an array of positions, those that are known.
  std::vector<std::vector<Size>> positions;
  bool has_arrays = false;
};

Result<ops::IndexItem> read_array(const Site& site, const Library* library, const Operand& item,
                                  std::vector<Size>& positions) {
  if (item.value.is<Unknown>()) return unmodelled();
  const bool is_list = !item.value.is<Tensor>();
  const TensorOperand array{is_list ? TRY(pack(site, *library, item)) : *item.value.as<Tensor>(),
                            item.span};
  // It may be a mask, or positions.
  if (array.has_open_dtype) return unmodelled();
  const bool is_torch = library == &kTorch && array.library == library;
  // NumPy lets an empty mask pick nothing from any axis.
  if (is_bool(array.dtype) && library == &kNumPy && array.shape == Dims{Dim(0)})
    return ops::Picks{array.shape};
  if (is_bool(array.dtype) || (is_torch && array.dtype == DType::kUInt8))
    return ops::Mask{array.shape};
  if (array.is_scalar() && is_integer(array.dtype))
    return python_scalar(Tensor(array)).integer().value_or(Size());
  const bool is_allowed =
      is_torch ? is_list || takes::is_index(array.dtype) : is_integer(array.dtype);
  if (!is_allowed && !(is_list && std::ranges::contains(array.dims(), Dim(0)))) {
    return fail(ErrorCode::kDTypeMismatch,
                cat("An index must hold integers or bools, but ", array.statement(), "."),
                is_list ? "" : site.propose(cast_of(array, DType::kInt64)));
  }
  positions = array.contents.value_or(std::vector<Size>());
  // We don't know the positions, but even 0 is out of range for an empty axis.
  if (positions.empty() && site.sizes().product(array.dims()).value() > 0 && array.shape)
    positions = {0};
  return ops::Picks{array.shape};
}

Result<Index> read_index(const Site& site, const Library* library, const Operand& written) {
  const Object* list = written.value.object();
  if (list != nullptr && list->contents.is_open && !list->is(kList)) return unmodelled();
  const auto is_array_part = [](const Value& item) {
    return is_number(item) || item.is<Unknown>() ||
           (item.is<Tensor>() && item.as<Tensor>()->library != &kTorch &&
            item.as<Tensor>()->is_scalar());
  };
  // PyTorch still reads a short list of slices or sequences as a tuple.
  const auto* items = written.value.items();
  const bool is_tuple =
      items != nullptr && (list->is(kTuple) || (library == &kTorch && items->size() < 32 &&
                                                !std::ranges::all_of(*items, is_array_part)));
  Index index;
  for (const Value& item : is_tuple ? std::span(*items) : std::span(&written.value, 1)) {
    std::vector<Size>& positions = index.positions.emplace_back();
    if (item.is<None>()) {
      index.items.emplace_back(ops::NewAxis{});
    } else if (item.is<Ellipsis>()) {
      if (std::ranges::any_of(index.items, [](const auto& each) {
            return std::holds_alternative<ops::OtherAxes>(each);
          }))
        return library == &kTorch
                   ? unmodelled("a second `...`")
                   : fail(ErrorCode::kInvalidArgument, "An index can hold only one `...`.");
      index.items.emplace_back(ops::OtherAxes{});
    } else if (const Object* slice = object_of(item, kSlice)) {
      ops::Slice range = TRY(read_slice(*slice));
      if (library == &kTorch && site.sizes().is_negative(range.step))
        return fail(ErrorCode::kInvalidArgument, "PyTorch does not take a negative step.",
                    "Use torch.flip.");
      index.items.emplace_back(std::move(range));
    } else if (item.is<Size>()) {
      index.items.emplace_back(*item.as<Size>());
    } else if (item.is<Boolean>()) {
      return unmodelled("a bool as an index");
    } else if (item.is<Real>() || item.is<Text>()) {
      return fail(ErrorCode::kInvalidArgument, cat("An index cannot be ", describe(item), "."),
                  item.is<Real>() ? kDivisionAdvice : "");
    } else {
      index.items.push_back(TRY(read_array(
          site, library,
          {item, is_tuple ? site.span_of_item(written, index.items.size()) : written.span},
          positions)));
      index.has_arrays = index.has_arrays || !std::holds_alternative<Size>(index.items.back());
    }
  }
  return index;
}

Failure cannot_index(const Site& site, const TensorOperand& x, const Index& index,
                     const ops::Mismatch& mismatch) {
  using enum ops::Mismatch::Kind;
  site.clash(mismatch);
  const auto& [kind, amounts, places] = mismatch;
  std::string problem = cat("The arrays in this index do not broadcast: ", to_string(amounts[0]),
                            " against ", to_string(amounts[1]));
  if (kind == kTooFewAxes)
    problem = cat("This indexes ", to_string(amounts[1]), amounts[1].is(1) ? " axis" : " axes",
                  ", but ", x.statement());
  if (kind == kSizes)
    problem = cat("The mask has size ", to_string(amounts[1]), " where axis ", places[0].axis,
                  " has ", to_string(amounts[0]), ": ", x.statement());
  if (kind == kOutOfRange) {
    const auto* position = std::get_if<Size>(&index.items[places[1].operand - 1]);
    problem = cat(position == nullptr ? "An index" : cat("Index ", site.sizes().spell(*position)),
                  " is out of range for a size of ", to_string(amounts[0]), ": ", x.statement());
  }
  return site.raise("IndexError", ErrorCode::kShapeMismatch, cat(problem, "."));
}

// Calls `visit` with each item and the first axis that it takes.
void for_each_item(const Index& index, size_t rank,
                   Callback<void(size_t item, size_t axis, size_t count)> visit) {
  size_t spare = rank;
  for (const ops::IndexItem& item : index.items) spare -= ops::axes_taken(item).value_or(0);
  size_t axis = 0;
  for (size_t i = 0; i < index.items.size(); ++i) {
    const size_t count = std::holds_alternative<ops::OtherAxes>(index.items[i])
                             ? spare
                             : ops::axes_taken(index.items[i]).value_or(0);
    visit(i, axis, count);
    axis += count;
  }
}

ops::Ruled<void> check_positions(SizeTable& sizes, const Tensor& x, const Index& index) {
  ops::Ruled<void> verdict;
  for_each_item(index, x.rank(), [&](size_t item, size_t axis, size_t /*count*/) {
    for (const Size& position : index.positions[item]) {
      if (!ops::position_of(sizes, position, sizes.to_size(x.dims()[axis])))
        verdict = ops::refuse(ops::Mismatch::Kind::kOutOfRange, x.dims()[axis], {}, {0, axis},
                              {item + 1});
    }
  });
  return verdict;
}

// Without arrays, the result is a view.
Tensor view_of(SizeTable& sizes, const Tensor& x, const Index& index, Dims dims) {
  const std::vector<Size> old = strides_of(sizes, x);
  std::vector<Size> strides;
  size_t end = 0;
  bool adds_axis = false;
  bool ends_in_new_axis = false;
  for_each_item(index, x.rank(), [&](size_t i, size_t axis, size_t count) {
    const ops::IndexItem& item = index.items[i];
    end = axis + count;
    if (std::holds_alternative<Size>(item)) return;
    const auto* slice = std::get_if<ops::Slice>(&item);
    for (; axis < end; ++axis)
      strides.push_back(slice == nullptr ? old[axis] : old[axis] * slice->step);
    ends_in_new_axis = std::holds_alternative<ops::NewAxis>(item);
    if (ends_in_new_axis) strides.emplace_back(1);
    adds_axis = adds_axis || ends_in_new_axis;
  });
  strides.insert(strides.end(), old.begin() + static_cast<ptrdiff_t>(end), old.end());
  Tensor result = strided(sizes, x, std::move(dims), std::move(strides));
  if (adds_axis) result.history = after_new_axis(x, ends_in_new_axis && end == x.rank());
  result.history.ends_in_new_axis = result.history.ends_in_new_axis || x.history.ends_in_new_axis;
  if (x.contents && x.rank() == 1 && index.items.size() == 1) {
    const Size length = sizes.to_size(x.dims()[0]);
    if (const auto* slice = std::get_if<ops::Slice>(index.items.data()))
      result.contents = pick(*x.contents, ops::positions_of(sizes, *slice, length));
    if (const auto* position = std::get_if<Size>(index.items.data()))
      result.contents =
          pick(*x.contents, {ops::position_of(sizes, *position, length).value_or(Size()), 1, 1});
  }
  return result;
}

Result<Tensor> take(const Site& site, const TensorOperand& x, const Index& index) {
  const auto shape =
      ops::index(site.sizes(), x.shape, index.items,
                 x.library == &kTorch ? ops::Integers::kAreTakenFirst : ops::Integers::kAreArrays);
  if (!shape) return cannot_index(site, x, index, shape.error());
  if (*shape && !index.has_arrays) return view_of(site.sizes(), x, index, **shape);
  // Where nothing is picked, nothing is out of range.
  const bool picks_any =
      *shape && (x.library != &kTorch || !std::ranges::contains(**shape, Dim(0)) ||
                 std::ranges::contains(x.dims(), Dim(0)));
  const auto verdict = picks_any ? check_positions(site.sizes(), x, index) : ops::Ruled<void>();
  if (!verdict) return cannot_index(site, x, index, verdict.error());
  Tensor result = x.with(*shape);
  result.layout = {false};
  result.history.ends_in_new_axis =
      x.history.ends_in_new_axis ||
      (!index.items.empty() && std::holds_alternative<ops::NewAxis>(index.items.back()));
  return result;
}

}  // namespace

Result<Value> ArrayRules::subscript(const Site& site, const Operand& tensor,
                                    const Operand& index) const {
  const TensorOperand x{*tensor.value.as<Tensor>(), tensor.span};
  if (may_hold_objects(x) && index.value.is<Text>()) return unmodelled();
  Tensor part = TRY(take(site, x, TRY(read_index(site, traits.library, index))));
  if (may_hold_objects(x) && part.is_scalar()) return unmodelled();
  return placed_subscript(site, tensor, index, std::move(part));
}

Status ArrayRules::assign_item(const Site& site, const Operand& tensor, const Operand& index,
                               const Operand& value) const {
  const TensorOperand x{*tensor.value.as<Tensor>(), tensor.span};
  check_assignment(site, tensor, index, value);
  site.heap().overwrite(tensor.value);
  const auto read = read_index(site, traits.library, index);
  // Whatever we make of the index and the value, the tensor's type stays.
  if ((!read && read.error().code == ErrorCode::kUnmodelled) || value.value.is<Unknown>())
    return {};
  const Tensor part = TRY(take(site, x, TRY(read)));
  if (is_number(python_scalar(value.value))) return {};
  TensorOperand source{value.value.is<Tensor>() ? *value.value.as<Tensor>()
                                                : TRY(convert(site, value, std::nullopt)),
                       value.span};
  if (traits.library == &kTorch && read->has_arrays && source.dtype != x.dtype) {
    return fail(ErrorCode::kDTypeMismatch,
                cat("Assigning through an array of indices needs one dtype, but ", x.statement(),
                    " and ", source.statement(), "."),
                site.propose(cast_of(source, x.dtype)));
  }
  Shape shape = source.shape;
  // NumPy refuses to assign an array, even of one element, to a single element.
  const bool drops_ones = traits.library == &kTorch || part.rank() > 0 ||
                          std::ranges::any_of(read->items, [](const auto& item) {
                            return std::holds_alternative<ops::OtherAxes>(item);
                          });
  while (drops_ones && shape && part.shape && shape->size() > part.rank() &&
         unify(shape->front(), Dim(1)))
    shape->erase(shape->begin());
  const auto fit = ops::broadcast_to(shape, part.shape);
  if (fit) return {};
  site.clash(fit.error());
  site.advice().operands = {source.shape, part.shape};
  return fail(ErrorCode::kShapeMismatch,
              cat(source.statement(), ", which does not fit into ", backticked(site.span),
                  ", which is ", to_string(part.shape), "."),
              "Only sizes of 1 stretch, and shapes align from the right.");
}

}  // namespace tensorspec::check::arrays
