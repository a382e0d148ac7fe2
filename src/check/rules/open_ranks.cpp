#include "check/rules/open_ranks.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

Dim new_axis(const Site& site, std::string_view name) {
  return site.sizes().to_dim(site.runtime.variables.make(site, name, Variables::Kind::kAny));
}

}  // namespace

Size size_from_end(const Site& site, const Value& tensor, int64_t axis) {
  Refinements& refinements = site.heap().refinements;
  Tensor x = *refinements.current(tensor).as<Tensor>();
  Dims& axes = x.shape ? *x.shape : x.last_axes;
  if (-axis > (x.shape ? std::ssize(axes) : static_cast<int64_t>(kMaxRank))) return {};
  if (-axis > std::ssize(axes)) axes.insert(axes.begin(), -axis - axes.size(), Dim());
  Dim& dim = axes[axes.size() + axis];
  if (dim.unknown() && !x.shape) {
    dim = new_axis(site, "");
    refinements.add(tensor, x);
  }
  return site.sizes().to_size(dim);
}

Result<std::vector<Value>> close_rank(const Site& site, const Operand& operand,
                                      std::span<const std::string_view> names) {
  Heap& heap = site.heap();
  const Value value = heap.refinements.current(operand.value);
  const auto* tensor = value.as<Tensor>();
  Dims dims = tensor == nullptr ? Dims() : tensor->known_axes();
  if (dims.size() > names.size())
    return fail(ErrorCode::kShapeMismatch,
                cat(backticked(operand.span), " needs ", count_axes(std::ssize(names)),
                    " here, but it is ", describe(value), "."));
  dims.insert(dims.begin(), names.size() - dims.size(), Dim());
  std::vector<Value> sizes;
  for (Dim& dim : dims) {
    if (dim.unknown()) dim = new_axis(site, names[sizes.size()]);
    sizes.emplace_back(site.sizes().to_size(dim));
  }
  if (tensor != nullptr) {
    Tensor closed = *tensor;
    closed.shape = std::move(dims);
    closed.last_axes.clear();
    heap.refinements.add(value, std::move(closed));
  } else if (value.is<Unknown>()) {
    const Unknown shaped{.may_be_tensor = true,
                         .shape = heap.make(Object::kShape, {.values = sizes})};
    heap.refinements.add(value, heap.refinements.identified(shaped));
  }
  return sizes;
}

Value open_shape_of(const Site& site, const Value& value) {
  return site.heap().make(
      Object::kTuple,
      {.keys = {value}, .values = {Size()}, .is_open = true, .cause = value.cause()});
}

const Value* owner_of_open_shape(const Value& shape) {
  if (const auto* unknown = shape.as<Unknown>(); unknown != nullptr && unknown->method != nullptr) {
    const std::vector<Value>& parts = unknown->method->contents.values;
    return parts[1].text() == "shape" ? parts.data() : nullptr;
  }
  const Object* tuple = object_of(shape, Object::kTuple);
  return tuple == nullptr || tuple->contents.keys.empty() ? nullptr : tuple->contents.keys.data();
}

Value with_variables(const Site& site, const Value& value) {
  const auto* given = value.as<Tensor>();
  if (given == nullptr || !given->library->is_eager ||
      std::ranges::none_of(given->dims(), &Dim::unknown))
    return value;
  Tensor tensor = *given;
  for (Dim& dim : *tensor.shape) {
    if (dim.unknown()) dim = new_axis(site, "");
  }
  return tensor;
}

Value as_open_tensor(const Site& site, const Value& unknown, const Library& library) {
  Tensor tensor = Tensor::of(library);
  if (const Object* sizes = unknown.as<Unknown>()->shape) {
    tensor.shape.emplace();
    for (const Value& size : sizes->contents.values)
      tensor.shape->push_back(site.sizes().to_dim(size.integer().value_or(Size())));
  }
  // It may be a view of any kind.
  tensor.layout = {false};
  return Value(std::move(tensor)).because(unknown.cause());
}

}  // namespace tensorspec::check
