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

std::optional<std::string> code_for(Runtime& runtime, Operands operands) {
  std::vector<std::string> parts;
  for (const Operand& each : operands) {
    const auto code = code_for(runtime, each.value);
    if (!code) return std::nullopt;
    parts.push_back(cat(each.keyword, each.keyword.empty() ? "" : "=", *code));
  }
  return cat("(", join(parts, ", ", std::identity()), ")");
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

  std::vector<Edit> edits;
  // A small image may shrink to nothing, so a large one is offered too.
  for (int64_t i = 0; i < kLargestSide && edits.size() < 2; ++i) {
    const int64_t side = i < std::ssize(kUsualSides) ? kUsualSides[i] : i;
    const Supposition example(runtime);
    if ((!edits.empty() && side != 224) ||
        !runtime.variables.bind_for_example(runtime.report.sizes, side))
      continue;
    const auto making = layer_of(subject.value) != nullptr ? "" : code_for(runtime, arguments);
    const auto calling = code_for(runtime, inputs);
    if (!making || !calling) break;
    const std::string call = cat(subject.name->text, *making, *calling);
    edits.push_back(
        {file.span().after(),
         cat(file.text().ends_with('\n') ? "\n" : "\n\n", import, "output = ", call, "\n"),
         cat("Append ", suggested(call), ".")});
  }
  return edits;
}

}  // namespace tensorspec::check
