// A model that is never called has not been checked. Its note offers a call to append.

#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// For a constructor's arguments, which the user then replaces.
constexpr int64_t kGuessedSize = 16;

// The names that the file's classes mention, bar each one's own.
std::set<std::string_view> names_within_other_classes(const File& file) {
  std::set<std::string_view> names;
  const Nodes statements = file.root().children;
  for (const Node& node : file.nodes()) {
    if (!node.is(kName)) continue;
    const auto after = std::ranges::upper_bound(
        statements, node.span.start(), {}, [](const Node* each) { return each->span.start(); });
    const Node* outer = after == statements.begin() ? nullptr : *(after - 1);
    if (outer != nullptr && outer->is(kClass) && outer->span.holds(node.span) &&
        (*outer)[0].text != node.text)
      names.insert(node.text);
  }
  return names;
}

// Those without a default, after `self`.
std::vector<std::string_view> required_parameters(const Value* method, size_t first = 1) {
  const Object* function = method == nullptr ? nullptr : object_of(*method, Object::kFunction);
  std::vector<std::string_view> names;
  if (function == nullptr || !function->definition->is(kFunction)) return names;
  const Nodes parameters = (*function->definition)[1].children;
  for (const Node* parameter : parameters.subspan(std::min(first, parameters.size()))) {
    if (parameter->text.empty() && parameter->children[0] != nullptr &&
        parameter->children[2] == nullptr)
      names.push_back((*parameter)[0].text);
  }
  return names;
}

// A function such as `def resnet18(): return ResNet(…)`; or empty.
std::string_view factory_of(const Object& globals, const Object& type) {
  for (size_t i = 0; i < globals.contents.names.size(); ++i) {
    const Value& value = globals.contents.values[i];
    const Object* function = object_of(value, Object::kFunction);
    if (function != nullptr && required_parameters(&value, 0).empty() &&
        function->definition->span.text().contains(cat("return ", type.name, "(")))
      return globals.contents.names[i];
  }
  return {};
}

}  // namespace

Value Interpreter::probe(Callback<Result<Value>()> experiment) {
  const std::array counts = {report.values.size(),     report.expressions.size(),
                             report.broadcasts.size(), report.diagnostics.size(),
                             report.layers.size(),     report.premises.sizes.size(),
                             report.losses.size()};
  Visit* visit = std::exchange(visit_, nullptr);
  const bool was_probing = std::exchange(is_probing_, true);
  ++catchers_;
  Value result = experiment().value_or(Value());
  --catchers_;
  is_probing_ = was_probing;
  visit_ = visit;
  raised_.reset();
  report.values.resize(counts[0]);
  report.expressions.resize(counts[1]);
  report.broadcasts.resize(counts[2]);
  report.diagnostics.resize(counts[3]);
  report.layers.resize(counts[4]);
  report.premises.sizes.resize(counts[5]);
  // Values may still point at its losses.
  for (size_t i = counts[6]; i < report.losses.size(); ++i) {
    Loss& loss = report.losses[i];
    if (loss.is_noted() && &loss != report.stop) loss.kind = Loss::kFault;
  }
  return result;
}

// `code` makes the model. With no `model`, there is no fix.
void Interpreter::note_idle_model(Span span, const Node* definition, std::string_view code,
                                  const Value& model) {
  Loss note{.kind = Loss::kNeedsInput,
            .message = cat(backticked(span), " is never called, so its shapes are not checked."),
            .span = span,
            .help = "Call it on a declared input, such as `x: float32[batch, 3, 32, 32]`.",
            .model = definition};
  const File& file = *span.file();
  // Trying a fix costs a run of the whole script, so only the script's own models get one.
  const Object* layer = &file == &script.file ? layer_of(model) : nullptr;
  const Value guesses = layer == nullptr ? Value() : probe([&] {
    return call_special(model, "_guess_inputs", {}).value_or(Value());
  });
  if (guesses.items() != nullptr) {
    const auto names =
        layer->parent->is_modelled()
            ? std::vector<std::string_view>{"x"}
            : required_parameters(layer->parent->inherit(layer->parent->main_method()));
    for (const Value& guess : *guesses.items()) {
      const std::string_view type = guess.text().value_or("float32[...]");
      const std::string declarations =
          join(names, "", [&](std::string_view name) { return cat(name, ": ", type, "\n"); });
      note.fixes.push_back({file.span().after(),
                            cat(file.text().ends_with('\n') ? "\n" : "\n\n", declarations,
                                "output = ", code, "(", listed(names), ")\n"),
                            cat("Call ", backticked(span), " on ", type, ".")});
    }
  }
  report.lose(std::move(note));
}

void Interpreter::note_idle_models(const Object& module) {
  constexpr size_t kMostNotes = 20;
  const File& file = *module.definition->span.file();
  std::vector<std::pair<Span, Value>> idle;
  std::set<const Object*> parts;
  for (const Node& node : file.nodes()) {
    const Value* value =
        node.is(kAssign) && node[0].is(kName) ? module.find(node[0].text) : nullptr;
    const Object* model = value == nullptr || has_given_up() ? nullptr : layer_of(*value);
    if (model == nullptr) continue;
    const std::vector<const Object*> within = layers_within(heap, *model);
    parts.insert(within.begin(), within.end());
    const auto has_run = [&](const Object* layer) { return layers.has_run(*layer); };
    if (!within.empty() && !has_run(model) && std::ranges::none_of(within, has_run))
      idle.emplace_back(node[0].span, *value);
  }
  std::set<const Object*> noted_classes;
  for (const auto& [name, value] : idle) {
    const Object& model = *value.object();
    noted_classes.insert(model.parent);
    if (parts.insert(&model).second)
      note_idle_model(name,
                      model.parent->is_modelled() ? model.definition : model.parent->definition,
                      name, value);
  }

  std::optional<std::set<std::string_view>> inner_names;
  size_t count = 0;
  for (const Node* statement : file.root().children) {
    const Value* defined = statement->is(kClass) ? module.find((*statement)[0].text) : nullptr;
    Object* type = defined == nullptr ? nullptr : object_of(*defined, Object::kClass);
    if (type == nullptr || type->main_method().empty() ||
        type->find(type->main_method()) == nullptr || has_given_up() || count == kMostNotes ||
        noted_classes.contains(type) || report.called_models.contains(statement))
      continue;
    if (!inner_names) inner_names = names_within_other_classes(file);
    if (inner_names->contains(type->name)) continue;
    ++count;
    const std::string_view factory = factory_of(module, *type);
    std::vector<Operand> arguments;
    for (const std::string_view name :
         required_parameters(factory.empty() ? type->inherit("__init__") : nullptr))
      arguments.push_back({Size(kGuessedSize), Span::words(name), name});
    const Value maker = factory.empty() ? type : *module.find(factory);
    const std::string guessed = join(
        arguments, ", ", [](const Operand& each) { return cat(each.keyword, "=", kGuessedSize); });
    span_ = (*statement)[0].span;
    note_idle_model(
        span_, statement, cat(factory.empty() ? type->name : factory, "(", guessed, ")"),
        &file == &script.file ? probe([&] { return call({maker, span_}, arguments); }) : Value());
  }
}

}  // namespace tensorspec::check
