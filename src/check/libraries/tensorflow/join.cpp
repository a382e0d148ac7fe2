#include <algorithm>

#include "base/text.h"
#include "check/libraries/tensorflow/ops.h"
#include "ops/concat.h"

namespace tensorspec::check {
namespace {

constexpr int64_t kMaxPieces = 4096;

Status limit_pieces(int64_t count) {
  if (count <= kMaxPieces) return {};
  return fail(ErrorCode::kLimitExceeded,
              cat(count, " pieces are over the limit of ", kMaxPieces, "."));
}

// The items of `values`, as tensors of one dtype.
Result<std::vector<Tensor>> read_values(const Call& call) {
  const Operand& list = call["values"];
  const auto* items = list.value.items();
  if (items == nullptr) return std::vector{TRY(to_tensor(list))};
  if (items->empty()) return call.invalid("the list is empty");
  if (std::ranges::any_of(*items, &Value::is<Unknown>)) return unmodelled();
  std::optional<DType> dtype = dtype_within(list.value);
  std::vector<Tensor> tensors;
  for (const Value& item : *items) {
    const auto* tensor = item.as<Tensor>();
    if (tensor != nullptr && !tensor->library->is_eager && dtype && tensor->dtype != dtype) {
      return fail(ErrorCode::kDTypeMismatch,
                  cat(call.title(), " needs one dtype, but item ", tensors.size(), " of ",
                      backticked(list.span), " is ", describe(*tensor),
                      ", where the first tensor is ", name_of(dtype.value_or(tensor->dtype)), "."),
                  "Convert one with tf.cast.");
    }
    tensors.push_back(TRY(to_tensor({item, list.span}, dtype)));
    dtype = tensors.back().dtype;
  }
  return tensors;
}

std::optional<std::vector<Size>> joined_contents(std::span<const Tensor> tensors) {
  std::vector<Size> contents;
  for (const Tensor& tensor : tensors) {
    if (!tensor.contents || contents.size() + tensor.contents->size() > kMaxContents)
      return std::nullopt;
    contents.insert(contents.end(), tensor.contents->begin(), tensor.contents->end());
  }
  return contents;
}

// The size of each piece of a split, from a count or from a list that may hold one -1.
Result<std::vector<Size>> piece_sizes(const Call& call, const TensorOperand& x, const Size& whole) {
  constexpr const char* kName = "num_or_size_splits";
  SizeTable& sizes = call.sizes();
  const auto along = [&] {
    return cat("the axis has size ", sizes.spell(whole), " (", x.statement(), ")");
  };
  if (TRY(call.tensor(kName)).rank() == 0) {
    const int64_t count = TRY(call.integer(kName, 0));
    if (count < 1) return call.invalid("the number of pieces must be 1 or more");
    TRY(limit_pieces(count));
    const auto each = whole.divided_exactly(count);
    if (!each && !whole.unknown())
      return call.mismatch(
          cat(along(), ", which ", count, " does not ", whole.value() ? "" : "always ", "divide"));
    return std::vector(count, each.value_or(Size()));
  }
  auto pieces = TRY(call.size_list(kName));
  if (!pieces || pieces->empty())
    return call.invalid("the number of pieces must be known, and 1 or more");
  Size* open = nullptr;
  Size rest = whole;
  for (Size& piece : *pieces) {
    if (piece.is(-1) && open == nullptr) {
      open = &piece;
    } else if (sizes.is_negative(piece)) {
      return call.invalid("one piece may be -1, and no other negative");
    } else {
      rest = rest - piece;
    }
  }
  if (open == nullptr ? sizes.differ(rest, 0) : sizes.is_negative(rest)) {
    return call.mismatch(
        cat("the pieces add up to ", sizes.spell(whole - rest), ", but ", along()));
  }
  if (open != nullptr) *open = rest;
  return *std::move(pieces);
}

}  // namespace

namespace tensorflow {

Result<Value> concat(const Call& call) {
  const std::vector<Tensor> tensors = TRY(read_values(call));
  const int64_t given = TRY(call.integer("axis", 0));
  const auto ranked =
      std::ranges::find_if(tensors, [](const Tensor& x) { return x.shape.has_value(); });
  // TensorFlow hands a lone tensor back without looking at the axis.
  if (tensors.size() == 1 || ranked == tensors.end()) return tensors[0];
  const size_t axis = TRY(call.axis_of({*ranked, call["values"].span}, given));
  std::vector<Shape> shapes;
  shapes.reserve(tensors.size());
  for (const Tensor& x : tensors) shapes.push_back(x.shape);
  const auto joined = ops::concat(call.sizes(), shapes, axis);
  if (joined)
    return tensor_of(ranked->dtype, *joined, axis == 0 ? joined_contents(tensors) : std::nullopt);
  call.clash(joined.error(), Multiples::kAreNotAssumed);
  const auto& places = joined.error().places;
  return call.mismatch(cat("the shapes may differ only along axis ", given, ", but ",
                           backticked(call["values"].span), " holds ",
                           describe(tensors[places[0].operand]), " and ",
                           describe(tensors[places[1].operand])));
}

Result<Value> stack(const Call& call) {
  const TensorOperand packed = TRY(call.input());
  const int64_t given = TRY(call.integer("axis", 0));
  if (given == 0 || !packed.shape) return tensor_of(packed.dtype, packed.shape, packed.contents);
  TRY(call.require_rank(packed, 1));
  const TensorOperand item{tensor_of(packed.dtype, without_axis(packed.dims(), 0)), packed.span};
  const size_t axis = TRY(call.axis_of(item, given, 1));
  return tensor_of(packed.dtype, with_axis(item.dims(), axis, packed.dims()[0]),
                   axis == 0 ? packed.contents : std::nullopt);
}

Result<Value> unstack(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const size_t axis = x.shape ? TRY(call.axis_of(x, TRY(call.integer("axis", 0)))) : 0;
  const Dim size = x.shape ? x.dims()[axis] : Dim();
  if (!call.has("num") && !size.known())
    return call.invalid(cat("the number of pieces must be a plain number, but ", x.statement()));
  const int64_t count = TRY(call.integer("num", size.size()));
  if (count < 0 || !unify(size, Dim(count)))
    return call.mismatch(cat("`num` is ", count, ", but ", x.statement()));
  TRY(limit_pieces(count));
  const auto pieces = slices_of(x, axis, count);
  return call.heap().sequence(Object::kList, {pieces.begin(), pieces.end()});
}

Result<Value> split(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const size_t axis = x.shape ? TRY(call.axis_of(x, TRY(call.integer("axis", 0)))) : 0;
  std::vector<Value> pieces;
  for (const Size& size :
       TRY(piece_sizes(call, x, call.sizes().to_size(x.shape ? x.dims()[axis] : Dim())))) {
    Shape shape = x.shape;
    if (shape) (*shape)[axis] = call.sizes().to_dim(size);
    pieces.emplace_back(tensor_of(x.dtype, std::move(shape)));
  }
  return call.heap().sequence(Object::kList, std::move(pieces));
}

}  // namespace tensorflow
}  // namespace tensorspec::check
