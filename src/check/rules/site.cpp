#include "check/rules/site.h"

#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {

Report& Site::report() const { return runtime.report; }
Heap& Site::heap() const { return runtime.heap; }

Span Site::span_of_item(const Operand& list, size_t index) const {
  const Node* operation = runtime.operation();
  const auto* items = list.value.items();
  for (const Node* operand :
       operation == nullptr || items == nullptr ? Nodes() : operation->children) {
    const bool is_display =
        operand != nullptr && (operand->is(Node::Kind::kList) || operand->is(Node::Kind::kTuple));
    if (is_display && operand->span == list.span && operand->children.size() == items->size())
      return (*operand)[index].span;
  }
  return list.span;
}

Failure Site::raise(std::string_view exception, ErrorCode code, std::string_view message,
                    std::string_view help) const {
  return runtime.raise(exception, code, message, help);
}

Value Site::unknown_at(std::string path) const {
  return Unknown{heap().text(std::move(path)).text().value_or("")};
}

const Loss* Site::lose(Loss::Kind kind, std::string message) const {
  return report().lose({kind, std::move(message), span});
}

Advice& Site::advice() const { return runtime.advice(); }

std::string Site::propose(Edit edit) const {
  std::string help = cat("Did you mean ", suggested(edit.text), "?");
  advice().fixes.push_back(std::move(edit));
  return help;
}

Diagnostic* Site::warn(WarningCode code, std::string message, std::string help,
                       std::span<const Operand> operands) const {
  const size_t count = report().diagnostics.size();
  report().add(Diagnostic{false, code, std::move(message), std::move(help), span,
                          labels_of(operands), runtime.calls()});
  return report().diagnostics.size() > count ? &report().diagnostics.back() : nullptr;
}

std::string TensorOperand::statement() const {
  return cat(backticked(span), " is ", describe(*this));
}

std::string TensorOperand::grouped() const {
  int depth = 0;
  for (const char c : span.text()) {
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
  const bool is_argument = !tensor.library->advises_methods;
  return tensor.rewritten(explain::code_to_cast(
      tensor.library->dialect, is_argument ? tensor.span.text() : tensor.grouped(), to));
}

std::string advise_cast(const Tensor& tensor, Span span, DType to) {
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
