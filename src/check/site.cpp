#include "check/site.h"

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {

Report& Site::report() const { return interpreter.report; }
Heap& Site::heap() const { return interpreter.heap; }

std::string_view Site::span_of_item(const Operand& list, size_t index) const {
  const Node* operation = interpreter.operation();
  const auto* items = list.value.items();
  for (const Node* operand :
       operation == nullptr || items == nullptr ? Nodes() : operation->children) {
    const bool is_display =
        operand != nullptr && (operand->is(Node::Kind::kList) || operand->is(Node::Kind::kTuple));
    if (is_display && operand->span.data() == list.span.data() &&
        operand->children.size() == items->size())
      return (*operand)[index].span;
  }
  return list.span;
}

Advice& Site::advice() const { return interpreter.advice(); }

std::string Site::propose(Edit edit) const {
  std::string help = cat("Did you mean ", suggested(edit.text), "?");
  advice().fixes.push_back(std::move(edit));
  return help;
}

Diagnostic* Site::warn(std::string_view name, std::string message, std::string help,
                       std::span<const Operand> operands) const {
  const size_t count = report().diagnostics.size();
  report().add(Diagnostic{false, name, std::move(message), std::move(help), span,
                          labels_of(operands), interpreter.calls()});
  return report().diagnostics.size() > count ? &report().diagnostics.back() : nullptr;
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

Edit TensorOperand::rewritten(std::string code) const {
  std::string description = cat("Write ", suggested(code), ".");
  return {span, std::move(code), std::move(description)};
}

Edit cast_of(const TensorOperand& tensor, DType to) {
  const bool is_argument = tensor.library == Library::kTensorFlow;
  return tensor.rewritten(
      explain::code_to_cast(tensor.library, is_argument ? tensor.span : tensor.grouped(), to));
}

std::string advise_cast(const Tensor& tensor, std::string_view span, DType to) {
  if (tensor.history.is_bool_by_accident)
    return "It is bool because of a product with a bool tensor; cast that tensor, before "
           "multiplying.";
  return cast_of({tensor, span}, to).description;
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
