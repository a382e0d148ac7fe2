// A model that is never called has not been checked. Its note offers a call to append.

#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// For a constructor's arguments, which the user then replaces.
constexpr int64_t kGuessedSize = 16;

bool is_inside(std::string_view part, std::string_view whole) {
  return part.data() >= whole.data() && part.data() < whole.data() + whole.size();
}

bool is_part_of_another_class(const python::Tree& program, const Node& type) {
  return std::ranges::any_of(program.nodes(), [&](const Node& node) {
    if (!node.is(kName) || node.text != type[0].text) return false;
    return std::ranges::any_of(program.root().children, [&](const Node* other) {
      return other != &type && other->is(kClass) && is_inside(node.span, other->span);
    });
  });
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
        function->definition->span.contains(cat("return ", type.name, "(")))
      return globals.contents.names[i];
  }
  return {};
}

}  // namespace

Value Interpreter::probe(Callback<Result<Value>()> experiment) {
  const std::array counts = {report.values.size(),      report.broadcasts.size(),
                             report.diagnostics.size(), report.notes.size(),
                             report.layers.size(),      report.assumptions.size(),
                             report.expressions.size()};
  ++catchers_;
  Value result = experiment().value_or(Value());
  --catchers_;
  raised_.reset();
  report.values.resize(counts[0]);
  report.broadcasts.resize(counts[1]);
  report.diagnostics.resize(counts[2]);
  report.notes.resize(counts[3]);
  report.layers.resize(counts[4]);
  report.assumptions.resize(counts[5]);
  report.expressions.resize(counts[6]);
  return result;
}

void Interpreter::note_idle_model(std::string_view span, std::string_view code,
                                  const Value& model) {
  Note note{"needs-input",
            cat(backticked(span), " is never called, so its shapes are not checked."), span,
            "Call it on a declared input, such as `x: float32[batch, 3, 32, 32]`."};
  const Value guesses =
      probe([&] { return call_special(model, "_guess_inputs").value_or(Value()); });
  const Object* layer = layer_of(model);
  if (layer != nullptr && guesses.items() != nullptr) {
    const auto names =
        layer->parent->is_builtin
            ? std::vector<std::string_view>{"x"}
            : required_parameters(layer->parent->inherit(main_method_of(*layer->parent)));
    const std::string_view source = report.source;
    for (const Value& guess : *guesses.items()) {
      const std::string_view type = guess.text().value_or("float32[...]");
      const std::string declarations =
          join(names, "", [&](std::string_view name) { return cat(name, ": ", type, "\n"); });
      note.fixes.push_back({source.substr(source.size()),
                            cat(source.ends_with('\n') ? "\n" : "\n\n", declarations,
                                "output = ", code, "(", listed(names), ")\n"),
                            cat("Call ", backticked(span), " on ", type, ".")});
    }
  }
  report.add(std::move(note));
}

void Interpreter::note_idle_models() {
  constexpr size_t kMostNotes = 20;
  const Object& globals = *frame_->scope;
  std::set<const Object*> parts;
  std::vector<std::pair<std::string_view, Value>> idle;
  for (size_t i = 0; i < globals.contents.names.size() && !has_given_up_; ++i) {
    const Object* model = layer_of(globals.contents.values[i]);
    if (model == nullptr) continue;
    bool has_run = layers.has_run(*model);
    bool has_parts = false;
    for (const Object* part : layers_within(heap, *model)) {
      parts.insert(part);
      has_parts = true;
      has_run = has_run || layers.has_run(*part);
    }
    if (has_parts && !has_run)
      idle.emplace_back(globals.contents.names[i], globals.contents.values[i]);
  }
  for (const auto& [name, model] : idle) {
    if (parts.insert(model.object()).second && report.is_users(name))
      note_idle_model(name, name, model);
    used_classes_.insert(model.object()->parent);
  }

  size_t count = 0;
  for (const Node* statement : program_->root().children) {
    const Value* defined = statement->is(kClass) ? globals.find((*statement)[0].text) : nullptr;
    Object* type = defined == nullptr ? nullptr : object_of(*defined, Object::kClass);
    if (type == nullptr || !is_layer_class(*type) || type->find(main_method_of(*type)) == nullptr ||
        has_given_up_ || count == kMostNotes || used_classes_.contains(type))
      continue;
    heap.spend(program_->nodes().size() / 16);
    if (heap.is_exhausted() || is_part_of_another_class(*program_, *statement)) continue;
    ++count;
    const std::string_view factory = factory_of(globals, *type);
    std::vector<Operand> arguments;
    for (const std::string_view name :
         required_parameters(factory.empty() ? type->inherit("__init__") : nullptr))
      arguments.push_back({Size(kGuessedSize), name, name});
    const Value maker = factory.empty() ? type : *globals.find(factory);
    const std::string guessed = join(
        arguments, ", ", [](const Operand& each) { return cat(each.keyword, "=", kGuessedSize); });
    note_idle_model((*statement)[0].span,
                    cat(factory.empty() ? type->name : factory, "(", guessed, ")"),
                    probe([&] { return call({maker, type->name}, arguments); }));
  }
}

}  // namespace tensorspec::check
