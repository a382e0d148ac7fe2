#include "check/site.h"

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {

Report& Site::report() const { return interpreter.report; }
Heap& Site::heap() const { return interpreter.heap; }

void Site::warn(std::string_view name, std::string message, std::string help,
                std::span<const Operand> operands) const {
  report().add(Diagnostic{false, name, std::move(message), std::move(help), span,
                          labels_of(operands), interpreter.calls()});
}

std::string TensorOperand::statement() const {
  return cat(backticked(span), " is ", describe(*this));
}

std::string TensorOperand::grouped() const {
  int depth = 0;
  for (const char c : span) {
    if (c == '(' || c == '[') ++depth;
    if (depth == 0 && !is_name_part(c) && c != '.') return cat("(", span, ")");
    if (c == ')' || c == ']') --depth;
  }
  return cat(span);
}

std::vector<Label> labels_of(std::span<const Operand> operands) {
  constexpr size_t kMaxLabels = 8;
  std::vector<Label> labels;
  for (const Operand& operand : operands) {
    if (operand.value.is<Tensor>() && labels.size() < kMaxLabels)
      labels.push_back({operand.span, describe(operand.value)});
  }
  return labels;
}

}  // namespace tensorspec::check
