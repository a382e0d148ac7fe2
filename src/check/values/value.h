#pragma once

// What a Python expression can be, as far as types go.

#include <string>
#include <string_view>
#include <variant>

#include "check/values/tensor.h"

namespace tensorspec::check {

struct Builtin;
struct Derivation;
struct Loss;
struct Object;

// What we don't model, or what follows from an error. Any operation on it gives another unknown
// value, and no error.
struct Unknown {
  // Its dotted name, if it comes from a module that we don't model.
  std::string_view path;
  // If it is known to be one of a few objects, a tuple of them.
  Object* choices = nullptr;
  // The function that a decorator which we don't model has made this of.
  Object* wrapped = nullptr;
  // It comes from a tensor or is used as one, so a line that works on it goes unchecked.
  bool may_be_tensor = false;
  // Copies of one value share this, so that what is learnt of one holds for all. 0 is none.
  uint32_t identity = 0;
  // Its `shape`, though we can't tell which library it is of.
  Object* shape = nullptr;
  // If it may be a tensor's method or shape, a tuple of the unknown value that it is of, and its
  // name.
  Object* method = nullptr;
};

// The path of what is known only to be a dtype.
inline constexpr std::string_view kSomeDType = "a dtype";

struct None {};
struct Ellipsis {};
// This, Size, Real and Text have a known type, and perhaps a known value.
struct Boolean {
  std::optional<bool> value;
};
struct Real {
  std::optional<double> value;
  bool is_complex = false;
};
struct Text {
  std::string_view value;
  bool is_known = true;
};

inline constexpr Text kSomeText{{}, false};

// Cheap to copy. Objects belong to the Heap.
class Value {
  // A variant copies slowly unless all its types are plain, so sizes and tensors lie beside it.
  struct IsSize {};
  struct IsTensor {};
  using Held = std::variant<Unknown, None, Ellipsis, Boolean, IsSize, Real, Text, DType, IsTensor,
                            const Builtin*, Object*>;

 public:
  // NOLINTBEGIN(google-explicit-constructor): rules return these as they are.
  Value() = default;
  template <class T>
    requires std::is_trivially_copyable_v<T> && std::is_constructible_v<Held, T> &&
             (!std::is_arithmetic_v<T>)
  Value(T plain) : held_(plain) {}
  Value(Size size);
  Value(Tensor tensor);
  // NOLINTEND(google-explicit-constructor)
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <class T>
  [[nodiscard]] const T* as() const {
    if constexpr (std::is_same_v<T, Tensor>) {
      return tensor_.get();
    } else if constexpr (std::is_same_v<T, Size>) {
      return std::holds_alternative<IsSize>(held_) ? &size_ : nullptr;
    } else {
      return std::get_if<T>(&held_);
    }
  }
  template <class T>
  [[nodiscard]] bool is() const {
    return as<T>() != nullptr;
  }
  [[nodiscard]] bool has_type_of(const Value& other) const {
    return held_.index() == other.held_.index();
  }

  // A tensor's address is its identity.
  [[nodiscard]] std::shared_ptr<const Tensor> shared_tensor() const { return tensor_; }
  [[nodiscard]] Object* object() const;
  [[nodiscard]] const Builtin* builtin() const;
  // The items of a list, a tuple or a shape whose length is known; otherwise null.
  [[nodiscard]] const std::vector<Value>* items() const;
  // An int or a bool, as an integer.
  [[nodiscard]] std::optional<Size> integer() const;
  [[nodiscard]] std::optional<int64_t> plain_integer() const;
  [[nodiscard]] std::optional<std::string_view> text() const;

  // We know less of it than a run of the program would.
  [[nodiscard]] bool is_vague() const;
  // Why it is vague, if that is our doing. A known value has one if it is only a flag's default.
  [[nodiscard]] const Loss* cause() const;
  [[nodiscard]] Value because(const Loss* cause) const;

  // For an int or a tensor, in a run that traces sizes; otherwise null.
  [[nodiscard]] Derivation* derivation() const { return derivation_; }
  void derive(Derivation* derivation) { derivation_ = derivation; }
  // A tensor of the same shape in its place, with its cause and its derivation.
  [[nodiscard]] Value changed_to(Tensor tensor) const;

 private:
  Held held_;
  Size size_;
  std::shared_ptr<const Tensor> tensor_;
  const Loss* cause_ = nullptr;
  Derivation* derivation_ = nullptr;
};

// A value with the source that it came from.
struct Operand {
  Value value;
  Span span;
  std::string_view keyword = {};
};

using Operands = std::span<const Operand>;

// An instance of a class that mixes in `int` or `str`, as that plain value. Others stay as they
// are.
const Value& plain(const Value& value);
// The cause of the first vague value among them, or in the lists and slices among them.
const Loss* cause_among(Operands operands);

// This is not reported as an error: what we don't model becomes a loss and an unknown value. With
// no `what`, the cause was a value that was unknown already.
Failure unmodelled(std::string_view what = {});

// "float32[32, 10]", "a list of 3".
std::string describe(const Value& value);
std::string describe(const Tensor& tensor);

// A piece of source for a message: in backticks, on one line, and cut short if it is long.
std::string backticked(std::string_view span);
// As `backticked`, but whole, so that it can be pasted.
std::string suggested(std::string_view text);

}  // namespace tensorspec::check
