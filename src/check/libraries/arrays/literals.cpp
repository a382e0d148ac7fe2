#include <algorithm>

#include "base/limits.h"
#include "check/libraries/arrays/library.h"
#include "check/values/numbers.h"
#include "ops/align.h"

namespace tensorspec::check::arrays {
namespace {

class Packer {
 public:
  Packer(const Site& site, const Library& library, const Operand& operand)
      : site_(site), traits_(traits_of(library)), operand_(operand) {}

  Result<Tensor> pack() {
    Shape shape = TRY(shape_of(operand_.value, 0));
    const DType type = dtype_.value_or(traits_.default_float(site_));
    if (!takes::is_index(type)) contents_.reset();
    Tensor tensor{.dtype = type,
                  .shape = std::move(shape),
                  .contents = std::move(contents_),
                  .library = traits_.library};
    if (const auto* given = operand_.value.as<Tensor>()) tensor.last_axes = given->last_axes;
    return tensor.is_scalar() ? holding(std::move(tensor), python_scalar(operand_.value)) : tensor;
  }

 private:
  Result<Shape> shape_of(const Value& value, int depth) {
    site_.heap().spend(1);
    if (value.is<Unknown>())
      return depth == 0 ? site_.runtime.need_tensor(value, *traits_.library, Need::kArray)
                        : unmodelled();
    if (const auto* tensor = value.as<Tensor>()) return shape_of_tensor(*tensor, depth);
    if (is_number(value)) {
      const auto* real = value.as<Real>();
      const DType real_type = traits_.default_float(site_);
      TRY(add(real == nullptr ? value.is<Boolean>() ? DType::kBool : DType::kInt64
              : real->is_complex
                  ? find_dtype(Kind::kComplex, 2 * bits_of(real_type)).value_or(real_type)
                  : real_type));
      keep(std::array{value.integer().value_or(Size())});
      return Dims();
    }
    if (is_array_like(value)) {
      const Value array = TRY(array_from(site_, *traits_.library, value));
      const auto* tensor = array.as<Tensor>();
      if (tensor == nullptr || tensor->has_open_dtype) return unmodelled();
      return shape_of_tensor(*tensor, depth);
    }
    const Object* list = collection_of(value);
    if (list == nullptr || !(list->is_sequence() || list->is(Object::kRange)) ||
        depth > kMaxNesting || site_.heap().is_exhausted()) {
      if (traits_.library == &kNumPy || list != nullptr)
        return unmodelled(cat("an array that holds ", describe(value)));
      return fail(ErrorCode::kInvalidArgument,
                  cat(backticked(operand_.span), depth == 0 ? " is " : " holds ", describe(value),
                      ", which cannot be part of a tensor."));
    }
    return shape_of_list(TRY(site_.runtime.items_of({value, operand_.span})), depth);
  }

  Result<Shape> shape_of_tensor(const Tensor& tensor, int depth) {
    TRY(add(tensor.dtype));
    if (tensor.contents) keep(*tensor.contents);
    if (!tensor.contents || tensor.contents->empty()) contents_.reset();
    if (depth == 0 || traits_.library != &kTorch || tensor.library != &kTorch) return tensor.shape;
    // Within a list, PyTorch reads its own tensors as numbers.
    if (std::ranges::none_of(tensor.dims(), [](Dim dim) { return dim.exceeds(1); })) return Dims();
    return fail(
        ErrorCode::kShapeMismatch,
        cat(backticked(operand_.span), " holds ", describe(tensor), ", where a number belongs."),
        "To join tensors, use torch.stack.");
  }

  Result<Shape> shape_of_list(const Items& items, int depth) {
    Shape common = items.values.empty() ? Shape(Dims()) : Shape();
    for (const Value& item : items.values) {
      const Shape shape = TRY(shape_of(item, depth + 1));
      const auto agreed = shape == common ? shape : ops::same_shape(std::array{common, shape});
      if (agreed) {
        common = *agreed;
        continue;
      }
      site_.clash(agreed.error());
      if (items.is_open)
        return unmodelled(cat(backticked(operand_.span), ", whose items are not all known"));
      return fail(ErrorCode::kShapeMismatch,
                  cat("The items of ", backticked(operand_.span), " must have the same shape, but ",
                      to_string(common), " and ", to_string(shape), " differ."),
                  "Pad them to one length first.");
    }
    if (items.is_open) contents_.reset();
    if (common)
      common->insert(common->begin(), items.is_open ? Dim() : ops::amount(items.values.size()));
    return common;
  }

  Status add(DType type) {
    if (!dtype_ || dtype_ == type) {
      dtype_ = type;
      return {};
    }
    const auto joined =
        result_type(std::array{tensor_operand(*dtype_), tensor_operand(type)}, traits_.promotion);
    if (!joined) return unmodelled(cat("the dtype of ", backticked(operand_.span)));
    dtype_ = *joined;
    return {};
  }

  void keep(std::span<const Size> sizes) {
    if (contents_ && contents_->size() + sizes.size() > kMaxContents) contents_.reset();
    if (contents_) contents_->insert(contents_->end(), sizes.begin(), sizes.end());
  }

  const Site& site_;
  const Traits& traits_;
  const Operand& operand_;
  std::optional<DType> dtype_;
  std::optional<std::vector<Size>> contents_ = std::vector<Size>();
};

}  // namespace

bool is_array_like(const Value& value) {
  const Object* instance = object_of(value, Object::kInstance);
  return instance != nullptr && instance->parent->inherit("__array__") != nullptr;
}

Result<Value> array_from(const Site& site, const Library& library, const Value& array_like) {
  // Those of NumPy's functions that we write in Python may give a data frame for a data frame.
  if (&library != &kNumPy || !site.runtime.is_in_users_code())
    return unmodelled(cat("an array of ", describe(array_like)));
  return site.runtime.call_special(array_like, "__array__", {}).value_or(Value());
}

Result<Tensor> pack(const Site& site, const Library& library, const Operand& operand) {
  return Packer(site, library, operand).pack();
}

}  // namespace tensorspec::check::arrays
