// Weights that the user has given beside the script, and which of its models they fit.

#include "check/interpreter/interpreter.h"

namespace tensorspec::check {

// Those that the project's code has made, and that are no part of another.
std::vector<Value> Interpreter::whole_models() {
  std::vector<Value> models;
  std::set<const Object*> parts;
  for (Object* layer : heap.layers()) {
    if (layer->definition == nullptr || totals_of(heap, report.sizes, *layer).parameters == 0)
      continue;
    models.emplace_back(layer);
    for (const Value& each : layer->contents.values) parts.insert(each.object());
  }
  std::erase_if(models, [&](const Value& each) { return parts.contains(each.object()); });
  return models;
}

// Calls each class and function of the module that needs no arguments.
void Interpreter::build_on_defaults(const Object& module) {
  for (const Value& each : std::vector(module.contents.values)) {
    const Object* maker = each.object();
    if (maker == nullptr || !(maker->is(Object::kClass) || maker->is(Object::kFunction)) ||
        maker->definition == nullptr || !module.definition->span.holds(maker->definition->span) ||
        maker->definition->is(Node::Kind::kLambda) || !required_arguments_of(*maker).empty())
      continue;
    const Node& name = (*maker->definition)[0];
    probe([&] { return apply(name, {}, [&] { return call({each, name.span}, {}); }); });
  }
}

void Interpreter::compare_given_weights() {
  const File* header = workspace.header_at(script.file.path(), "weights");
  const auto own = std::ranges::find(project_modules_, &script.file.root(), &Object::definition);
  if (header == nullptr || own == project_modules_.end() || has_given_up()) return;
  Object* module = *own;
  frame_->scope = module;
  std::vector<Value> models = whole_models();
  if (models.empty()) {
    build_on_defaults(*module);
    models = whole_models();
  }
  const auto ask = [&](std::string_view name, const Value& a, const Value& b) {
    return call({own_member("_given_weights", name).value_or(Value())},
                std::array{Operand{a}, Operand{b}});
  };
  const Value choice = probe([&]() -> Result<Value> {
    return ask("choose", heap.make(Object::kList, {.values = models}), TRY(read_literal(*header)));
  });
  const auto* pair = choice.items();
  const Object* model = pair == nullptr ? nullptr : layer_of(pair->front());
  if (model == nullptr || model->definition == nullptr) return;
  const Value verdict = apply(*model->definition, {}, [&] {
                          return ask("judge", pair->front(), pair->back());
                        }).value_or(Value());
  report.fit = {model->definition->span, cat(model->parent->name),
                cat(verdict.text().value_or(verdict.is<Unknown>() && verdict.cause() != nullptr &&
                                                    verdict.cause()->kind == Loss::kFault
                                                ? "differs"
                                                : "unknown"))};
}

}  // namespace tensorspec::check
