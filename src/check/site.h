#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/report.h"
#include "check/values/heap.h"
#include "ops/mismatch.h"

namespace tensorspec::check {

class Interpreter;

// What goes with an error besides its message.
struct Advice {
  std::vector<Label> labels;
  std::vector<Edit> fixes;
  std::vector<Shape> operands;
};

// A tensor with the source that it came from.
struct TensorOperand : Tensor {
  std::string_view span;

  // "`x` is float32[2, 3]".
  [[nodiscard]] std::string statement() const;
  // Its source, ready to be indexed.
  [[nodiscard]] std::string grouped() const;
  // An edit that puts this code in its place.
  [[nodiscard]] Edit rewritten(std::string code) const;
};

// Whether a clash may be settled by taking names to be multiples, as `d // heads` needs.
enum class Multiples : uint8_t { kAreAssumed, kAreNotAssumed };

// The user's subexpression that a rule is typing, and the run that it is part of.
struct Site {
  Interpreter& interpreter;
  std::string_view span;

  [[nodiscard]] Report& report() const;
  [[nodiscard]] Heap& heap() const;
  [[nodiscard]] SizeTable& sizes() const { return report().sizes; }

  // Where a list is written out as an operand, each of its items has a span of its own.
  [[nodiscard]] std::string_view span_of_item(const Operand& list, size_t index) const;

  // For the error that the rule is about to give.
  [[nodiscard]] Advice& advice() const;
  // Offers an edit as a fix for it, and gives the help that says so.
  [[nodiscard]] std::string propose(Edit edit) const;

  // The rule is about to fail, because these are not equal. If something can be assumed of their
  // names that makes them so, the program is run again with that assumption.
  void clash(const Size& a, const Size& b, Multiples multiples = Multiples::kAreAssumed) const;
  void clash(const ops::Mismatch& mismatch, Multiples multiples = Multiples::kAreAssumed) const;

  // Gives the warning, for the caller to add to. Null if it has been given before.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers have nothing to add.
  Diagnostic* warn(std::string_view name, std::string message, std::string help,
                   std::span<const Operand> operands) const;
};

// Each tensor among the operands, with its type.
std::vector<Label> labels_of(std::span<const Operand> operands);

inline constexpr std::string_view kNoneAdvice =
    "While tracing, x.shape has None for an unknown size; use tf.shape(x), or -1 in tf.reshape.";
inline constexpr std::string_view kDivisionAdvice = "In Python, / gives a float; use // for sizes.";

Edit cast_of(const TensorOperand& tensor, DType to);
// The advice to cast an operand, unless that would only hide an earlier mistake.
std::string advise_cast(const Tensor& tensor, std::string_view span, DType to);

}  // namespace tensorspec::check
