// A call that suits a model, for the user to append. It has to run in Python as it stands.

#include <algorithm>

#include "base/text.h"
#include "check/interpreter/trials.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

constexpr std::array<int64_t, 5> kUsualSides = {32, 28, 224, 64, 256};
constexpr int64_t kLargestSide = 512;

std::optional<std::string> code_for(Runtime& runtime, const Value& guess) {
  SizeTable& sizes = runtime.report.sizes;
  const Value value = runtime.heap.refinements.current(guess);
  if (const auto* size = value.as<Size>())
    return sizes.resolved(*size).value().transform([](int64_t each) { return cat(each); });
  const auto* tensor = value.as<Tensor>();
  const Shape shape = tensor == nullptr ? Shape() : sizes.shown(tensor->shape);
  if (!shape || !is_fully_known(*shape)) return std::nullopt;
  const std::string_view module = tensor->library->module;
  return cat(module, ".zeros(", to_string(shape),
             is_floating(tensor->dtype) ? "" : cat(", dtype=", module, ".", name_of(tensor->dtype)),
             ")");
}

// `x: "float32[batch, 3]" = `, where the axes that any size suits keep their names.
std::string declaration_of(Runtime& runtime, const Operand& input, const Shape& open) {
  const auto* tensor = runtime.heap.refinements.current(input.value).as<Tensor>();
  if (tensor == nullptr || !open) return cat(input.span, " = ");
  Dims dims = *runtime.report.sizes.shown(tensor->shape);
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if ((*open)[axis].name() == "batch") dims[axis] = Dim("batch");
    if ((*open)[axis].name() == "seq") dims[axis] = Dim("length");
  }
  return cat(input.span, ": \"", describe(tensor->with(dims)), "\" = ");
}

// Empty if a guess can't be written as code.
std::optional<std::string> code_for_call(Runtime& runtime, const Subject& subject,
                                         Operands arguments, Operands inputs,
                                         std::span<const Shape> open) {
  std::string lines;
  std::array<std::vector<std::string>, 2> lists;
  for (const Operand& each : arguments) {
    const auto code = code_for(runtime, each.value);
    if (!code) return std::nullopt;
    lists[0].push_back(cat(each.keyword, "=", *code));
  }
  for (const Operand& each : inputs) {
    const auto code = code_for(runtime, each.value);
    if (!code) return std::nullopt;
    lines += cat(declaration_of(runtime, each, open[lists[1].size()]), *code, "\n");
    lists[1].push_back(cat(each.keyword, each.keyword.empty() ? "" : "=", each.span));
  }
  const auto bracketed = [](const auto& list) {
    return cat("(", join(list, ", ", std::identity()), ")");
  };
  return cat(lines, "output = ", subject.name->text,
             layer_of(subject.value) != nullptr ? "" : bracketed(lists[0]), bracketed(lists[1]),
             "\n");
}

}  // namespace

std::vector<Edit> example_calls(Runtime& runtime, const Subject& subject, Operands arguments,
                                Operands inputs) {
  const File& file = *subject.name->span.file();
  const auto* first =
      inputs.empty() ? nullptr : runtime.heap.refinements.current(inputs[0].value).as<Tensor>();
  if (first == nullptr) return {};
  const std::string_view module = first->library->module;
  const std::string_view real_name = meaning_of_alias(module);
  const bool is_imported = std::ranges::any_of(file.root().children, [&](const Node* each) {
    return each->is(Node::Kind::kImport) && each->text.empty() &&
           ((*each)[0].children[0] == nullptr ? (*each)[0].text : (*each)[0][0].text) == module;
  });
  const std::string import =
      is_imported ? ""
                  : cat("import ", real_name, real_name == module ? "" : cat(" as ", module), "\n");

  std::vector<Shape> open;
  for (const Operand& each : inputs) {
    const auto* tensor = runtime.heap.refinements.current(each.value).as<Tensor>();
    open.push_back(tensor == nullptr ? Shape() : runtime.report.sizes.shown(tensor->shape));
  }
  std::vector<Edit> edits;
  for (int64_t i = 0; i < kLargestSide && edits.size() < 2; ++i) {
    const int64_t side = i < std::ssize(kUsualSides) ? kUsualSides[i] : i;
    // A small image may shrink to nothing, and a name may not suit, so the second has neither.
    if (!edits.empty() && side != 224) continue;
    const Supposition example(runtime);
    if (!runtime.variables.bind_for_example(runtime.report.sizes, side)) continue;
    const auto code = code_for_call(runtime, subject, arguments, inputs, open);
    if (!code) break;
    edits.push_back({file.span().after(),
                     cat(file.text().ends_with('\n') ? "\n" : "\n\n", import, *code),
                     cat("Call ", backticked(subject.name->span), " on ",
                         describe(first->with(runtime.report.sizes.shown(first->shape))), ".")});
    open.assign(open.size(), Shape());
  }
  return edits;
}

}  // namespace tensorspec::check
