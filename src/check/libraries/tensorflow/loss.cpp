// The end of a classifier: a bias, and a loss over the classes.

#include <algorithm>

#include "base/text.h"
#include "broadcast/broadcast.h"
#include "check/libraries/tensorflow/ops.h"

namespace tensorspec::check::tensorflow {
namespace {

// The losses are reshaped at the end, which works out one unknown size from how many there are.
Dims with_count(SizeTable& sizes, Dims dims, const Size& count) {
  const auto open = std::ranges::find_if(dims, &Dim::unknown);
  if (open == dims.end()) return dims;
  const Size rest = sizes.product(without_axis(dims, open - dims.begin()));
  *open = sizes.to_dim(count.divided_exactly(rest).value_or(Size()));
  return dims;
}

}  // namespace

Result<Value> bias_add(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const TensorOperand bias = TRY(call.tensor("bias", x.dtype));
  TRY(call.require_rank(x, 2));
  TRY(call.require_rank(bias, 1, 1));
  const bool channels_first =
      TRY(call.choice("data_format", {"NHWC", "NCHW", "NWC", "NCW", "N...C", "NC..."}))
          .starts_with("NC");
  Shape shape = x.shape;
  if (!shape || !bias.shape) return tensor_of(x.dtype, shape);
  Dim& channels = channels_first ? (*shape)[1] : shape->back();
  const auto agreed = unify(channels, bias.dims()[0]);
  if (!agreed)
    return call.mismatch(
        cat("it needs one bias for each channel, but ", x.statement(), " and ", bias.statement()));
  channels = *agreed;
  return tensor_of(x.dtype, shape);
}

// TensorFlow flattens both to [examples, classes], and lets those two broadcast.
Result<Value> cross_entropy(const Call& call) {
  const TensorOperand logits = TRY(call.tensor("logits", call.function().takes));
  const TensorOperand labels = TRY(call.tensor("labels"));
  const int64_t given = TRY(call.integer("axis", -1));
  if (!logits.shape) return tensor_of(logits.dtype, Shape());
  const size_t axis = TRY(call.axis_of(logits, given));
  const Dims dims = without_axis(logits.dims(), axis);
  if (!labels.shape) return tensor_of(logits.dtype, dims);
  const size_t label_axis = TRY(call.axis_of(labels, given));
  const Size examples = call.sizes().product(dims);
  const Size labelled = call.sizes().product(without_axis(labels.dims(), label_axis));
  if (broadcast_dim(logits.dims()[axis], labels.dims()[label_axis]) &&
      (labelled.is(1) || !call.sizes().differ(examples, labelled))) {
    return tensor_of(logits.dtype,
                     with_count(call.sizes(), dims, dims.size() > 1 ? Size() : labelled));
  }
  return call.mismatch(
      cat("labels and logits must have the same shape, but ", labels.statement(), " and ",
          logits.statement()),
      labels.shape == dims
          ? "For class numbers, use tf.nn.sparse_softmax_cross_entropy_with_logits."
          : "");
}

Result<Value> sparse_cross_entropy(const Call& call) {
  const auto dtype_of = [&](const char* name) {
    return dtype_within(call[name].value).value_or(DType::kBool);
  };
  if (is_floating(dtype_of("labels")) && is_integer(dtype_of("logits"))) {
    return fail(ErrorCode::kDTypeMismatch,
                cat(call.title(),
                    " takes integer labels and float logits, and these are the other way round."),
                "The labels come first.");
  }
  const TensorOperand logits = TRY(call.tensor("logits", call.function().takes));
  const TensorOperand labels = TRY(call.tensor("labels", takes::kIndices));
  TRY(call.require_rank(logits, 1));
  if (!logits.shape || !labels.shape)
    return tensor_of(logits.dtype, logits.rank() == 2 ? Dims{logits.dims()[0]} : labels.shape);
  Dims dims = without_axis(logits.dims(), logits.rank() - 1);
  bool fits = dims.size() == labels.rank();
  for (size_t axis = 0; fits && axis < dims.size(); ++axis)
    fits = unify(dims[axis], labels.dims()[axis]).has_value();
  if (!fits) {
    return call.mismatch(
        cat("the labels must have the shape of the logits without their last axis, but ",
            labels.statement(), " and ", logits.statement()),
        labels.shape == logits.shape
            ? "For one-hot labels, use tf.nn.softmax_cross_entropy_with_logits."
        : labels.shape == with_axis(dims, dims.size(), Dim(1))
            ? cat("Did you mean ", suggested(cat(labels.grouped(), "[..., 0]")), "?")
            : "");
  }
  const bool is_counted = dims.size() == 1 || !logits.dims().back().unknown();
  return tensor_of(logits.dtype, with_count(call.sizes(), *labels.shape,
                                            is_counted ? call.sizes().product(dims) : Size()));
}

}  // namespace tensorspec::check::tensorflow
