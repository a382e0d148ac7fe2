#pragma once

// What a Python expression can be, as far as types go.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ops/sizes/size.h"
#include "shape/shape.h"

namespace tensorspec::check {

// Where a tensor's axes came from, which tells a deliberate broadcast from an accident.
struct History {
  // The last axis is a 1 that the author inserted, as in `a[:, None]`.
  bool ends_in_new_axis = false;
  // It comes from a reduction without keepdims, of a tensor of this shape, over `dropped_axis` at
  // the innermost.
  std::shared_ptr<const Dims> reduced_from;
  size_t dropped_axis = 0;
  // It comes from tf.transpose, so a square one's axes are no longer where they were.
  bool is_transposed = false;
  // It is bool only because a number was multiplied by a bool.
  bool is_bool_by_accident = false;
};

struct Tensor {
  DType dtype;
  Shape shape;
  // The elements of a small integer tensor, such as `tf.shape(x)`. For a quotient of two such
  // tensors, which is a float, their whole parts.
  std::optional<std::vector<Size>> contents = std::nullopt;
  History history = {};
  bool is_variable = false;

  // Empty if the rank is unknown.
  [[nodiscard]] DimSpan dims() const { return shape ? DimSpan(*shape) : DimSpan(); }
  [[nodiscard]] size_t rank() const { return dims().size(); }
};

struct Value;
struct Function;

// What follows from an error. It goes through everything in silence.
struct Poison {};
struct None {};
struct Ellipsis {};
struct Boolean {
  bool value;
};
struct Real {
  std::optional<double> value;
  bool is_complex = false;
};
struct Text {
  std::string_view value;
};
struct Sequence {
  enum class Kind : uint8_t { kList, kTuple, kTensorShape, kSlice };

  Kind kind;
  std::shared_ptr<const std::vector<Value>> items;
  // Items share structure, so these are kept up as it is built. They bound every walk through it.
  size_t weight;
  int depth;
};
// `x.shape`, when the rank of x is unknown.
struct UnknownShape {};
struct Module {
  // "tf.nn", or the name of a module that the checker doesn't know.
  std::string_view path;
  bool is_tensorflow;
};
struct Callable {
  const Function* function;
  // For a method, the object.
  std::shared_ptr<const Value> self = nullptr;
};

struct Value : std::variant<Poison, None, Ellipsis, Boolean, Size, Real, Text, Sequence,
                            UnknownShape, DType, Tensor, Module, Callable> {
  using variant::variant;

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(static_cast<const variant*>(this));
  }
  template <class T>
  [[nodiscard]] bool is() const {
    return as<T>() != nullptr;
  }

  // The items of a list, a tuple or a TensorShape; null for anything else.
  [[nodiscard]] const std::vector<Value>* items() const;
  // An int or a bool, as an integer.
  [[nodiscard]] std::optional<Size> integer() const;
};

// A value with the source that it came from.
struct Operand {
  Value value;
  std::string_view span;
  std::string_view keyword = {};
};

inline constexpr std::string_view kNoneAdvice =
    "While tracing, x.shape has None for an unknown size; use tf.shape(x), or -1 in tf.reshape.";

// Roughly what it costs to walk through the value or to print it.
size_t weight_of(const Value& value);

Result<Value> make_sequence(Sequence::Kind kind, std::vector<Value> items);

// "float32[32, 10]", "a list of 3".
std::string describe(const Value& value);
std::string describe(const Tensor& tensor);

// A piece of source for a message: in backticks, on one line, and cut short if it is long.
std::string backticked(std::string_view span);
// As `backticked`, but whole, so that it can be pasted.
std::string suggested(std::string_view text);

// The advice to cast an operand, unless that would only hide an earlier mistake.
std::string advise_cast(const Tensor& tensor, std::string_view span, DType to);

}  // namespace tensorspec::check
