// Weights that the user has given beside the script, and which of its models they fit.

#include <algorithm>

#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

// Whether the module has a class of the project's layers with no instance.
bool has_unbuilt_class(Heap& heap, const Object& module) {
  std::set<const Object*> built;
  for (const Object* layer : heap.layers()) {
    for (const Object* type : layer->parent->lineage) built.insert(type);
  }
  return std::ranges::any_of(module.contents.values, [&](const Value& each) {
    const Object* type = object_of(each, Object::kClass);
    return type != nullptr && type->is_in_project() && !type->main_method().empty() &&
           !built.contains(type);
  });
}

}  // namespace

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
  const bool is_on_defaults = models.empty();
  if (is_on_defaults) {
    build_on_defaults(*module);
    models = whole_models();
  }
  const auto helper_for = [&](std::string_view name) {
    return Operand{own_member("_given_weights", name).value_or(Value())};
  };
  const Value choice = probe([&]() -> Result<Value> {
    return call(helper_for("choose"),
                std::array{Operand{heap.make(Object::kList, {.values = models})},
                           Operand{TRY(read_literal(*header))},
                           Operand{Boolean{is_on_defaults && has_unbuilt_class(heap, *module)}}});
  });
  const auto* pair = choice.items();
  const Object* model = pair == nullptr ? nullptr : layer_of(pair->front());
  if (model == nullptr || model->definition == nullptr) return;
  const auto judge = [&] {
    return call(helper_for("judge"), std::array{Operand{pair->front()}, Operand{pair->back()}});
  };
  const Value verdict = apply(*model->definition, {}, judge).value_or(Value());
  const bool has_failed = verdict.cause() != nullptr && verdict.cause()->kind == Loss::kFault;
  report.fit = {model->definition->span, cat(model->parent->name),
                cat(verdict.text().value_or(has_failed ? "differs" : "unknown"))};
}

}  // namespace tensorspec::check
