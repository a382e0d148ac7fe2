#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/report.h"
#include "check/values/heap.h"

namespace tensorspec::check {

class Interpreter;

// The user's subexpression that a rule is typing, and the run that it is part of.
struct Site {
  Interpreter& interpreter;
  std::string_view span;

  [[nodiscard]] Report& report() const;
  [[nodiscard]] Heap& heap() const;
  [[nodiscard]] SizeTable& sizes() const { return report().sizes; }

  void warn(std::string_view name, std::string message, std::string help,
            std::span<const Operand> operands) const;
};

// A tensor with the source that it came from.
struct TensorOperand : Tensor {
  std::string_view span;

  // "`x` is float32[2, 3]".
  [[nodiscard]] std::string statement() const;
  // Its source, ready to be indexed.
  [[nodiscard]] std::string grouped() const;
};

// Each tensor among the operands, with its type.
std::vector<Label> labels_of(std::span<const Operand> operands);

}  // namespace tensorspec::check
