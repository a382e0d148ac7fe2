#include <algorithm>

#include "check/libraries/arrays/library.h"
#include "check/libraries/arrays/rules.h"
#include "ops/concat.h"

namespace tensorspec::check::arrays {
namespace {

struct Pieces {
  std::vector<Element> tensors;
  std::vector<Shape> shapes;
  // There are any number of them.
  bool is_open;
  // The result, but for its shape.
  Tensor like;
};

Result<Pieces> read_pieces(const Call& call) {
  const Operand& list = call[0];
  if (is_torch(call) && list.value.is<Tensor>())
    return call.invalid(
        cat("it takes a list of tensors, but ", backticked(list.span), " is one tensor"),
        "Put the tensors in brackets of their own.");
  const Items items = TRY(call.runtime.items_of(list));
  if (items.values.empty()) return call.invalid(cat(backticked(list.span), " is empty"));
  Pieces pieces{.is_open = items.is_open};
  bool is_contiguous = false;
  for (const Value& item : items.values) {
    const Operand operand{item, call.span_of_item(list, pieces.tensors.size())};
    Tensor tensor = TRY(is_torch(call) ? call.library().rules.convert(call, operand, std::nullopt)
                                       : pack(call, call.library(), operand));
    is_contiguous = is_contiguous || tensor.layout.is_contiguous;
    pieces.shapes.push_back(tensor.shape);
    pieces.tensors.push_back({{std::move(tensor), operand.span}, false});
  }
  pieces.like =
      pieces.tensors[0].with(TRY(call.dtype("dtype", TRY(promote(call, pieces.tensors)))), Shape());
  pieces.like.layout = {is_contiguous};
  return pieces;
}

Failure clashing(const Call& call, const Pieces& pieces, const ops::Mismatch& mismatch,
                 std::string_view rule) {
  if (pieces.is_open)
    return unmodelled(cat(backticked(call[0].span), ", whose items are not all known"));
  call.clash(mismatch);
  const Element& first = pieces.tensors[mismatch.places[0].operand];
  const Element& second = pieces.tensors[mismatch.places[1].operand];
  if (first.span == second.span)
    return call.mismatch(cat(rule, ", but ", backticked(first.span), " holds ", describe(first),
                             " and ", describe(second)));
  for (const Element* each : {&first, &second})
    call.advice().labels.push_back({each->span, describe(*each)});
  const auto& [small, large] =
      first.rank() < second.rank() ? std::tie(first, second) : std::tie(second, first);
  for (size_t axis = large.rank(); small.rank() + 1 == large.rank() && axis-- > 0;) {
    const int at = static_cast<int>(axis);
    if (large.dims()[axis].is(1))
      call.advice().fixes.push_back(
          large.rewritten(explain::code_to_drop_axis(call.library().dialect, large.grouped(), at)));
  }
  for (size_t axis = large.rank(); small.rank() + 1 == large.rank() && axis-- > 0;)
    call.advice().fixes.push_back(small.rewritten(explain::code_to_add_axis(
        call.library().dialect, small.grouped(), static_cast<int>(axis))));
  return call.mismatch(cat(rule, ", but ", first.statement(), " and ", second.statement()));
}

}  // namespace

Result<Value> concat(const Call& call) {
  Pieces pieces = TRY(read_pieces(call));
  const int64_t given = TRY(call.integer("axis", 0));
  if (!is_torch(call) && call.is_given("axis") && !call.has("axis")) {
    for (Shape& shape : pieces.shapes)
      shape = Dims{shape ? call.sizes().to_dim(call.sizes().product(*shape)) : Dim()};
  }
  // PyTorch passes over a tensor of shape [0], whatever the others are.
  for (size_t i = pieces.shapes.size(); is_torch(call) && i-- > 0;) {
    if (pieces.shapes[i] != Dims{Dim(0)}) continue;
    if (pieces.shapes.size() == 1) return pieces.like.with(pieces.shapes[0]);
    pieces.shapes.erase(pieces.shapes.begin() + static_cast<ptrdiff_t>(i));
    pieces.tensors.erase(pieces.tensors.begin() + static_cast<ptrdiff_t>(i));
  }
  const auto ranked =
      std::ranges::find_if(pieces.shapes, [](const Shape& each) { return each.has_value(); });
  if (ranked == pieces.shapes.end()) return pieces.like;
  const TensorOperand first{pieces.like.with(*ranked),
                            pieces.tensors[ranked - pieces.shapes.begin()].span};
  if (first.rank() == 0)
    return call.mismatch(cat("scalars have no axis to be joined along, and ", first.statement()),
                         "Use `stack`.");
  const size_t axis = TRY(call.axis_of(first, given));
  auto joined = ops::concat(call.sizes(), pieces.shapes, axis);
  if (!joined)
    return clashing(call, pieces, joined.error(),
                    cat("the shapes may differ only along axis ", given));
  if (pieces.is_open && *joined) (**joined)[axis] = Dim();
  return pieces.like.with(*joined);
}

Result<Value> stack(const Call& call) {
  const Pieces pieces = TRY(read_pieces(call));
  const int64_t given = TRY(call.integer("axis", 0));
  const auto each = ops::same_shape(pieces.shapes);
  if (!each) return clashing(call, pieces, each.error(), "the shapes must be equal");
  if (!*each) return pieces.like;
  const size_t axis =
      TRY(call.axis_of({pieces.like.with(*each), pieces.tensors[0].span}, given, 1));
  return pieces.like.with(
      with_axis(**each, axis, pieces.is_open ? Dim() : ops::amount(pieces.shapes.size())));
}

}  // namespace tensorspec::check::arrays
