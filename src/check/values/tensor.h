#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "check/values/device.h"
#include "check/values/library.h"
#include "ops/sizes/size.h"
#include "python/span.h"
#include "shape/shape.h"

namespace tensorspec::check {

using python::Span;

struct Object;
struct Tensor;

// The most elements of an integer tensor that are kept track of: paddings for the largest rank.
inline constexpr size_t kMaxContents = 512;

// A reduction that a tensor comes from. Its address tells one run of it from another.
struct Reduction {
  Dims source;
  // The innermost axis that it ran over, and the rank that it left.
  size_t axis;
  size_t rank;
  bool is_of_squares;
  // Its result has served both as a row and as a column, as in a graph's normalisation.
  mutable bool is_used_both_ways = false;
};

// Where a tensor's axes came from, which tells a deliberate broadcast from an accident.
struct History {
  // The last axis is a 1 that the author inserted, as in `a[:, None]`.
  bool ends_in_new_axis = false;
  // It is a column that was reshaped from this vector.
  std::shared_ptr<const Tensor> reshaped_from;
  std::shared_ptr<const Reduction> reduction;
  // It counts positions, as `arange` does, so a column of it is meant to span a grid.
  bool is_range = false;
  bool is_squared = false;
  // It comes from a transpose, so a square one's axes are no longer where they were.
  bool is_transposed = false;
  // It is bool only because a number was multiplied by a bool.
  bool is_bool_by_accident = false;
  // It comes from a loss that has no gradient for a target of this dtype.
  std::optional<DType> unfit_target;
};

// How the elements lie in memory, which decides whether a view of them can be taken.
struct Layout {
  bool is_contiguous = true;
  // Otherwise, in elements; empty if they are not known.
  std::vector<Size> strides = {};
};

// A tensor's elements are spread at random over these whole numbers, as a dataset's labels are.
struct Classes {
  int32_t first;
  int32_t count;
  // Or else each is known to occur, but in any order, so that a part of the tensor may lack some.
  bool all_occur = false;

  bool operator==(const Classes&) const = default;
};

// For a library that builds a graph: the call that gave a tensor, and which of its results it is.
struct Provenance {
  Object* step = nullptr;
  size_t index = 0;

  auto operator<=>(const Provenance&) const = default;
};

struct Tensor {
  DType dtype;
  Shape shape;
  // The elements of a small integer tensor, such as a shape. For a float that is the quotient of
  // two such tensors, their whole parts.
  std::optional<std::vector<Size>> contents = std::nullopt;
  History history = {};
  // It is a weight, which training may change.
  bool is_variable = false;
  const Library* library = nullptr;
  Layout layout = {};
  // It has no axes, but can change in place, where its library's other scalars cannot.
  bool is_mutable_scalar = false;
  // The value of a float scalar, such as the root of a size.
  std::optional<double> real = std::nullopt;
  std::optional<Classes> classes = std::nullopt;
  Provenance provenance = {};
  // What the user calls the value that our own Python converted to this.
  Span users_name = {};
  // If the rank is unknown, the last axes may still be known.
  Dims last_axes = {};
  // Nothing has told its dtype yet, and `dtype` only fills the place.
  bool has_open_dtype = false;
  // These two change in place, where that holds on every path or only loses knowledge.
  mutable Device device = {};
  // It surely does. Otherwise it may or may not.
  mutable bool needs_gradient = false;
  // It stands for each of many, as a loader's batch does, so a change to one is not to all.
  bool is_sample = false;
  // It is what moving a weight gave: the weight itself, or else a copy that no model saves.
  bool may_be_moved_weight = false;
  // A function that takes a layer and a name, and stores it there in place of a plain assignment.
  Object* storer = nullptr;

  // One of which nothing is known but its library.
  static Tensor of(const Library& library) {
    return {.dtype = DType::kFloat32, .library = &library, .has_open_dtype = true};
  }

  // Empty if the rank is unknown.
  [[nodiscard]] DimSpan dims() const { return shape ? DimSpan(*shape) : DimSpan(); }
  [[nodiscard]] size_t rank() const { return dims().size(); }
  [[nodiscard]] bool is_scalar() const { return shape && shape->empty(); }
  // All its axes, or as many of the last as are known.
  [[nodiscard]] const Dims& known_axes() const { return shape ? *shape : last_axes; }
  // A requirement may yet tell its rank or its dtype.
  [[nodiscard]] bool is_open() const { return !shape || has_open_dtype; }
  // It stands for the data that a model will be given.
  [[nodiscard]] bool is_symbolic() const {
    return library->data_library != nullptr && !is_variable;
  }

  // Its range of classes, if it has enough elements that every class almost certainly occurs;
  // or, with `reaching`, that some class from there up does.
  [[nodiscard]] std::optional<Classes> sure_classes(std::optional<int64_t> reaching = {}) const;

  // Another tensor of its library, on its device, of which only the type is known.
  [[nodiscard]] Tensor with(DType other_dtype, Shape other_shape) const;
  [[nodiscard]] Tensor with(Shape other_shape) const;
  // These two keep the rank open if it is.
  [[nodiscard]] Tensor as(DType other_dtype) const;
  [[nodiscard]] Tensor with_axes(Dims known) const;
};

// The first `count` slices of a tensor along an axis.
std::vector<Tensor> slices_of(const Tensor& tensor, size_t axis, size_t count);

}  // namespace tensorspec::check
