#include "check/libraries/tensorflow/convert.h"

#include "base/limits.h"
#include "base/text.h"
#include "check/libraries/arrays/library.h"
#include "check/rules/site.h"
#include "dtype/promotion/promotion.h"

namespace tensorspec::check {
namespace {

using enum DType;

// The dtype that a Python scalar has when nothing else decides.
std::optional<DType> natural_dtype(const Value& value) {
  if (const auto* tensor = value.as<Tensor>()) return tensor->dtype;
  if (value.is<Boolean>()) return kBool;
  if (value.is<Text>()) return kString;
  if (const auto* real = value.as<Real>()) return real->is_complex ? kComplex128 : kFloat32;
  const auto* size = value.as<Size>();
  if (size == nullptr) return std::nullopt;
  const bool is_wide = size->constant() > INT32_MAX || size->constant() < INT32_MIN;
  return is_wide ? kInt64 : kInt32;
}

// Whether it is only nested lists of known length, and of a bounded size: a list may hold itself.
bool is_readable(const Value& value, int depth, size_t& budget) {
  if (depth > kMaxNesting || budget-- == 0 || value.is<Unknown>()) return false;
  if (const auto* items = value.items())
    return std::ranges::all_of(
        *items, [&](const Value& item) { return is_readable(item, depth + 1, budget); });
  const Object* object = value.object();
  return object == nullptr ||
         !(object->contents.is_open || object->is(Object::kRange) || object->is(Object::kInstance));
}

bool is_readable(const Value& value) {
  size_t budget = kMaxItems;
  return is_readable(value, 0, budget);
}

// Like a literal, a NumPy array takes the dtype of the tensor that it meets.
bool is_numpys(const Tensor& tensor) { return tensor.library == &arrays::kNumPy; }

Failure refuse_symbolic(std::string_view span) {
  return fail(ErrorCode::kInvalidArgument,
              cat(backticked(span),
                  " stands for a Keras model's data, which a TensorFlow function "
                  "cannot take."),
              "Use keras.ops, or call the function inside a layer such as Lambda.");
}

std::optional<DType> first_dtype(const Value& value) {
  if (const auto* tensor = value.as<Tensor>(); tensor != nullptr && !is_numpys(*tensor))
    return tensor->dtype;
  if (const auto* items = value.items()) {
    for (const Value& item : *items) {
      if (const auto found = first_dtype(item)) return found;
    }
  }
  return std::nullopt;
}

bool fits(DType literal, DType type) {
  if (literal == kString || type == kString) return literal == type;
  return tensor_operand(literal).category <= tensor_operand(unquantized(type)).category;
}

void widen_to_hold(const Value& value, std::optional<DType>& widest) {
  if (const auto* items = value.items()) {
    for (const Value& item : *items) widen_to_hold(item, widest);
  } else if (const auto own = natural_dtype(value)) {
    // The table lists bool, the integers, the floats and the complex types in that order.
    widest = std::max(widest.value_or(*own), *own);
  }
}

// Stacks nested lists into one tensor of a given dtype.
class Packer {
 public:
  Packer(const Operand& operand, DType dtype) : operand_(operand), dtype_(dtype) {}

  Result<Tensor> pack() {
    if (is_integer(dtype_)) contents_.emplace().reserve(8);
    Shape shape = TRY(shape_of(operand_.value));
    return tensor_of(dtype_, std::move(shape), std::move(contents_));
  }

 private:
  Result<Shape> shape_of(const Value& value) {
    if (const auto* items = value.items()) return shape_of_list(*items);
    if (const auto* tensor = value.as<Tensor>()) {
      if (tensor->is_symbolic()) return refuse_symbolic(operand_.span);
      if (tensor->dtype != dtype_ && !is_numpys(*tensor)) return mismatch(describe(*tensor));
      const bool is_scalar = tensor->shape && tensor->rank() == 0;
      if (!tensor->contents && !is_scalar) contents_.reset();
      if (contents_) keep(tensor->contents.value_or(std::vector<Size>(1)));
      return tensor->shape;
    }
    if (value.is<None>()) {
      return fail(ErrorCode::kUnknownDimension,
                  cat(subject(value), " None, which cannot be part of a tensor."),
                  kTensorFlow.help_for_none_size);
    }
    const auto own = natural_dtype(value);
    if (!own)
      return fail(ErrorCode::kInvalidArgument, cat(subject(value), " ", describe(value),
                                                   ", where a tensor or a number belongs."));
    if (*own != dtype_ && !fits(*own, dtype_)) return mismatch(describe(value));
    keep(std::array{value.integer().value_or(Size())});
    return Dims();
  }

  Result<Shape> shape_of_list(std::span<const Value> items) {
    Shape common = items.empty() ? Shape(Dims()) : Shape();
    for (const Value& item : items) {
      const Shape shape = TRY(shape_of(item));
      if (!common) common = shape;
      if (!shape || shape == common) continue;
      bool agree = shape->size() == common->size();
      for (size_t axis = 0; agree && axis < shape->size(); ++axis) {
        if ((*common)[axis].unknown()) (*common)[axis] = (*shape)[axis];
        agree = (*shape)[axis].unknown() || (*shape)[axis] == (*common)[axis];
      }
      if (agree) continue;
      return fail(ErrorCode::kShapeMismatch,
                  cat("The items of ", backticked(operand_.span), " must have the same shape, but ",
                      to_string(common), " and ", to_string(shape), " differ."));
    }
    if (common) common->insert(common->begin(), Dim(static_cast<int64_t>(items.size())));
    return common;
  }

  void keep(std::span<const Size> sizes) {
    if (contents_ && contents_->size() + sizes.size() > kMaxContents) contents_.reset();
    if (contents_) contents_->insert(contents_->end(), sizes.begin(), sizes.end());
  }

  [[nodiscard]] std::string subject(const Value& part) const {
    return cat(backticked(operand_.span), &part == &operand_.value ? " is" : " holds");
  }

  [[nodiscard]] Failure mismatch(std::string_view found) const {
    const bool is_list = operand_.value.items() != nullptr;
    return fail(ErrorCode::kDTypeMismatch,
                cat(backticked(operand_.span), is_list ? " holds " : " is ", found,
                    ", but it has to be ", name_of(dtype_), " here."),
                is_list && is_integer(dtype_) && found == "a float" ? kDivisionAdvice : "");
  }

  const Operand& operand_;
  DType dtype_;
  std::optional<std::vector<Size>> contents_;
};

}  // namespace

Tensor tensor_of(DType dtype, Shape shape, std::optional<std::vector<Size>> contents,
                 History history) {
  return {dtype, std::move(shape), std::move(contents), std::move(history), false, &kTensorFlow};
}

std::optional<DType> dtype_within(const Value& value) {
  return is_readable(value) ? first_dtype(value) : std::nullopt;
}

Result<Tensor> to_tensor(const Operand& operand, std::optional<DType> dtype) {
  if (const auto* tensor = operand.value.as<Tensor>()) {
    if (tensor->is_symbolic()) return refuse_symbolic(operand.span);
    if (dtype && dtype != tensor->dtype && is_numpys(*tensor))
      return tensor_of(*dtype, tensor->shape);
    if (!dtype || dtype == tensor->dtype)
      return tensor_of(tensor->dtype, tensor->shape, tensor->contents, tensor->history);
    return fail(ErrorCode::kDTypeMismatch,
                cat(backticked(operand.span), " is ", describe(*tensor), ", but it has to be ",
                    name_of(*dtype), " here."),
                advise_cast(*tensor, operand.span, *dtype));
  }
  if (!is_readable(operand.value))
    return unmodelled(operand.value.is<Unknown>()
                          ? ""
                          : cat(backticked(operand.span), ", whose items are not all known"));
  if (!dtype) dtype = first_dtype(operand.value);
  if (!dtype) widen_to_hold(operand.value, dtype);
  const bool is_shape = object_of(operand.value, Object::kShape) != nullptr;
  return Packer(operand, dtype.value_or(is_shape ? kInt32 : kFloat32)).pack();
}

}  // namespace tensorspec::check
