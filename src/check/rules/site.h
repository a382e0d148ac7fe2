#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/report/report.h"
#include "check/values/heap.h"
#include "ops/mismatch.h"

namespace tensorspec::check {

class Runtime;

// What goes with an error besides its message.
struct Advice {
  std::vector<Label> labels;
  std::vector<Edit> fixes;
  std::vector<Shape> operands;
  std::vector<uint32_t> suspects;
};

// A tensor with the source that it came from.
struct TensorOperand : Tensor {
  Span span;

  // "`x` is float32[2, 3]".
  [[nodiscard]] std::string statement() const;
  // Its source, ready to be indexed.
  [[nodiscard]] std::string grouped() const;
  // An edit that puts this code in its place.
  [[nodiscard]] Edit rewritten(std::string code) const;
};

// Whether a clash may be settled by taking names to be multiples, as `d // heads` needs.
enum class Multiples : uint8_t { kAreAssumed, kAreNotAssumed };

inline Multiples multiples_in(const Library& library) {
  return library.assumes_multiples ? Multiples::kAreAssumed : Multiples::kAreNotAssumed;
}

// The user's subexpression that a rule is typing, and the run that it is part of.
struct Site {
  Runtime& runtime;
  Span span;

  [[nodiscard]] Report& report() const;
  [[nodiscard]] Heap& heap() const;
  [[nodiscard]] SizeTable& sizes() const { return report().sizes; }

  // Where a list is written out as an operand, each of its items has a span of its own.
  [[nodiscard]] Span span_of_item(const Operand& list, size_t index) const;

  // `exception` names the class that Python would raise.
  [[nodiscard]] Failure raise(std::string_view exception, ErrorCode code, std::string_view message,
                              std::string_view help = {}) const;
  // An unknown value, for a function or an attribute of that dotted name that we don't model.
  [[nodiscard]] Value unknown_at(std::string path) const;
  // NOLINTNEXTLINE(modernize-use-nodiscard): an assumption is the cause of no value.
  const Loss* lose(Loss::Kind kind, std::string message) const;

  // For the error that the rule is about to give.
  [[nodiscard]] Advice& advice() const;
  // Offers an edit as a fix for it, and gives the help that says so.
  [[nodiscard]] std::string propose(Edit edit) const;

  // The rule is about to fail, because these are not equal as they are written. True if variables
  // in them may yet make them so; a rule that fails all the same is then run again. If something
  // can be assumed of their names that makes them equal, the program is run again with that.
  // NOLINTBEGIN(modernize-use-nodiscard)
  bool clash(const Size& a, const Size& b, Multiples multiples = Multiples::kAreAssumed) const;
  bool clash(const ops::Mismatch& mismatch, Multiples multiples = Multiples::kAreAssumed) const;
  // NOLINTEND(modernize-use-nodiscard)

  // Gives the warning, for the caller to add to. Null if it has been given before.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers have nothing to add.
  Diagnostic* warn(WarningCode code, std::string message, std::string help,
                   std::span<const Operand> operands) const;
};

// Each tensor among the operands, with its type.
std::vector<Label> labels_of(std::span<const Operand> operands);

inline constexpr std::string_view kDivisionAdvice = "In Python, / gives a float; use // for sizes.";

Edit cast_of(const TensorOperand& tensor, DType to);
// The advice to cast an operand, unless that would only hide an earlier mistake.
std::string advise_cast(const Tensor& tensor, Span span, DType to);

}  // namespace tensorspec::check
