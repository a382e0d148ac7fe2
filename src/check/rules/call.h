#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "check/rules/binder.h"
#include "check/rules/dtype_sets.h"
#include "check/rules/runtime.h"
#include "ops/align.h"

namespace tensorspec::check {

using ops::unify;
using ops::with_axis;
using ops::without_axis;

class Call;
using Rule = Result<Value>(const Call& call);

// One row of a library's table.
struct Function {
  // The modules or types that hold it, the usual one first: {"tf", "tf.math"}, {"list"}.
  Words modules;
  // Functions that differ only in their values share a row.
  Words names;
  // In order. "axis?" is optional, "inputs*" takes the rest, and "layout!" is not modelled.
  // "lengths=" takes the other keywords, and "**" alone takes any arguments as they are. Those
  // after "*" are taken only by keyword.
  Words parameters;
  // The dtypes of its main operand.
  const DTypeSet& takes;
  Rule& rule;
  // The operator that it is another spelling of, if any.
  const char* symbol = "";
};

// One name of a row, as a value.
struct Builtin {
  const Function& function;
  std::string_view name;
  // Null for Python's own, and for those that serve every library.
  const Library* library;
  bool works_on_tensors;
  // It works out a type and calls nothing, so it may be run more than once for one answer.
  bool is_rule;
};

// A call's arguments, matched to their parameters. A parameter that was left out, or given as
// None, is absent; the readers that have a fallback then give that.
class Call : public Site {
 public:
  static Result<Call> bind(const Site& site, const Builtin& builtin, Operands arguments);
  // The function that `a + b` or `-a` stands for.
  static Result<Call> bind_operator(const Site& site, const Library& library,
                                    std::string_view symbol, Operands operands);
  [[nodiscard]] Result<Value> run() const { return function().rule(*this); }

  [[nodiscard]] const Builtin& builtin() const { return *builtin_; }
  [[nodiscard]] const Function& function() const { return builtin_->function; }
  [[nodiscard]] std::string_view name() const { return builtin_->name; }
  // The function's; or if it has none, that of its first tensor.
  [[nodiscard]] const Library& library() const { return *library_; }
  [[nodiscard]] bool is_operator() const { return is_operator_; }
  // "tf.reshape", or "`+`". Within the checker's own Python, what the user called.
  [[nodiscard]] std::string title() const;

  [[nodiscard]] bool has(std::string_view name) const { return !(*this)[name].value.is<None>(); }
  // Even as None.
  [[nodiscard]] bool is_given(std::string_view name) const { return &(*this)[name] != &absent_; }
  const Operand& operator[](std::string_view name) const;
  const Operand& operator[](size_t index) const;
  // The name that the readers take, for a parameter that each library has its own word for.
  [[nodiscard]] std::string_view parameter(size_t index) const {
    return parameters_[index].synonym;
  }
  // The arguments that "inputs*" took.
  [[nodiscard]] std::span<const Operand> rest() const { return binding_.rest; }
  [[nodiscard]] std::span<const Operand> other_keywords() const { return binding_.other_keywords; }

  // The first argument, as a tensor of a dtype that the function takes.
  [[nodiscard]] Result<TensorOperand> input() const;
  [[nodiscard]] Result<TensorOperand> tensor(std::string_view name,
                                             std::optional<DType> dtype = std::nullopt) const;
  [[nodiscard]] Result<TensorOperand> tensor(std::string_view name, const DTypeSet& allowed) const;
  // "tf.sqrt takes floats, but `x` is int32[3]."
  [[nodiscard]] Status require_dtype(const TensorOperand& tensor, const DTypeSet& allowed,
                                     std::string_view parameter = {}) const;

  [[nodiscard]] Result<DType> dtype(std::string_view name, std::optional<DType> fallback,
                                    const DTypeSet& allowed = takes::kAny) const;
  [[nodiscard]] Result<bool> flag(std::string_view name) const;
  // One of the `choices`; the first if it is absent.
  [[nodiscard]] Result<std::string_view> choice(std::string_view name, Words choices) const;

  [[nodiscard]] Result<Size> size(std::string_view name) const;
  // An integer or a list of them, or the integers that "sizes*" took.
  // Empty if not even the length is known.
  [[nodiscard]] Result<std::optional<std::vector<Size>>> size_list(std::string_view name) const;
  // As `size_list`, with nothing negative.
  [[nodiscard]] Result<Shape> shape(std::string_view name) const;

  // These need plain numbers.
  [[nodiscard]] Result<int64_t> integer(std::string_view name, int64_t fallback) const;
  [[nodiscard]] Result<std::vector<int64_t>> integers(std::string_view name) const;

  // An axis of `tensor`, counted from 0, where `added` more axes may be named than it has.
  [[nodiscard]] Result<size_t> axis_of(const TensorOperand& tensor, int64_t axis,
                                       size_t added = 0) const;
  [[nodiscard]] Result<std::vector<int>> distinct_axes(const TensorOperand& tensor,
                                                       std::span<const int64_t> axes,
                                                       size_t added = 0) const;
  [[nodiscard]] Status require_rank(const TensorOperand& tensor, size_t least,
                                    size_t most = SIZE_MAX) const;

  // "tf.reshape: <problem>."
  [[nodiscard]] Failure invalid(std::string_view problem, std::string_view help = {}) const;
  [[nodiscard]] Failure mismatch(std::string_view problem, std::string_view help = {}) const;

 private:
  static constexpr size_t kMaxParameters = 14;

  Call(const Site& site, const Builtin& builtin, Operands arguments);
  [[nodiscard]] Result<std::optional<std::vector<Size>>> sizes_in_tensor(
      std::string_view name) const;

  const Builtin* builtin_;
  const Library* library_;
  std::array<Parameter, kMaxParameters> parameters_;
  size_t count_ = 0;
  Binding binding_;
  Operand absent_;
  bool is_operator_ = false;
};

}  // namespace tensorspec::check
