// Finding the models that have not had an input of known rank, and so have not been checked.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/report/tensor_lines.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// An abstract method is none.
bool does_work(const Node& function) {
  return std::ranges::any_of(function[3].children, [](const Node* each) {
    const bool is_filler =
        each->is(kExpression) && ((*each)[0].is(kString) || (*each)[0].is(kConstant));
    return !is_filler && !each->is(kPass) && !each->is(kRaise);
  });
}

// The main method, and those that a trainer calls.
std::vector<const Node*> entry_methods_of(const Object& type) {
  std::vector<const Node*> methods = {method_of(type, type.main_method())};
  const Value* others = type.inherit("_entry_methods");
  for (size_t i = 0; others != nullptr && others->items() != nullptr && i < others->items()->size();
       ++i)
    methods.push_back(method_of(type, (*others->items())[i].text().value_or("")));
  std::erase(methods, nullptr);
  return methods;
}

bool returns_a_value(const Node& block) {
  return std::ranges::any_of(block.children, [](const Node* statement) {
    if (statement->is(kReturn)) return statement->children[0] != nullptr;
    return !statement->is(kFunction) && !statement->is(kClass) &&
           std::ranges::any_of(blocks_of(*statement),
                               [](const Node* each) { return returns_a_value(*each); });
  });
}

}  // namespace

std::vector<const Node*> names_within(const Node& definition) {
  std::vector<const Node*> names;
  for (std::vector<const Node*> pending = {&definition}; !pending.empty();) {
    const Node* node = pending.back();
    pending.pop_back();
    const Node* start = node;
    while (start->is(kAttribute)) start = start->children[0];
    if (start->is(kName)) names.push_back(node);
    for (const Node* child : start->children) {
      if (child != nullptr) pending.push_back(child);
    }
  }
  return names;
}

const Node* method_of(const Object& type, std::string_view name) {
  for (const Object* each : type.lineage) {
    if (each->find(name) == nullptr) continue;
    if (!each->is_in_project()) return nullptr;
    for (const Node* statement : (*each->definition)[2].children) {
      if (statement->is(kFunction) && (*statement)[0].text == name)
        return does_work(*statement) ? statement : nullptr;
    }
    return nullptr;
  }
  return nullptr;
}

bool Interpreter::is_idle(const Node* definition) const {
  return std::ranges::none_of(
      std::array{&std::as_const(report), &job_->so_far}, [&](const Report* each) {
        return each->fed.contains(definition) || each->tried.contains(definition);
      });
}

// Whether some run has been through the function, and has lost nothing in it.
bool Interpreter::has_run_cleanly(const Node& function) const {
  return std::ranges::any_of(
      std::array{&std::as_const(report), &job_->so_far}, [&](const Report* run) {
        const Nodes body = function[3].children;
        return run->outcomes.contains(body[0]) && std::ranges::none_of(body, [&](const Node* each) {
                 const auto found = run->outcomes.find(each);
                 return found != run->outcomes.end() && !found->second.is_typed &&
                        found->second.loss != nullptr;
               });
      });
}

// Without running anything of the project's. Unknown if it names nothing yet.
Value Interpreter::meaning_of(const Node& name, Object& module) {
  if (name.is(kName)) {
    Frame frame{&module, frame_};
    frame_ = &frame;
    const Value found = probe([&] { return look_up(name.text); });
    frame_ = frame.caller;
    return found;
  }
  constexpr size_t kLongestName = 100;
  if (name.span.text().size() > kLongestName) return {};
  Object* outer = object_of(meaning_of(name[0], module), Object::kModule);
  if (outer == nullptr) return {};
  if (!outer->is_modelled())
    return outer->find(name.text) == nullptr ? Value() : *outer->find(name.text);
  return probe([&] { return member_of_model(*outer, name.text); });
}

std::vector<Subject> Interpreter::idle_instances() {
  std::vector<Subject> subjects;
  std::map<const Object*, const Node*> names;
  std::set<const Object*> parts;
  for (const Object* module : project_modules_) {
    for (const Node& node : module->definition->span.file()->nodes()) {
      const Value* value =
          node.is(kAssign) && node[0].is(kName) ? module->find(node[0].text) : nullptr;
      Object* model = value == nullptr ? nullptr : layer_of(*value);
      if (model == nullptr || !names.try_emplace(model, &node[0]).second) continue;
      const std::vector<const Object*> within = layers_within(heap, *model);
      parts.insert(within.begin(), within.end());
      const auto is_fed = [&](const Object* layer) { return layers.has_been_fed(*layer); };
      if (model->parent->is_modelled() && model->definition != nullptr && !within.empty() &&
          !is_fed(model) && std::ranges::none_of(within, is_fed))
        subjects.push_back({&node[0], model->definition, model});
    }
  }
  std::erase_if(subjects, [&](const Subject& each) { return parts.contains(each.value.object()); });
  for (Object* model : first_instances_) {
    const Node* name = names.contains(model) ? names[model] : &(*model->parent->definition)[0];
    for (const Node* method : entry_methods_of(*model->parent))
      subjects.push_back({name, method, model});
  }
  return subjects;
}

// The likeliest to be the whole model comes first, since trying that tries its parts too.
std::vector<Subject> Interpreter::idle_definitions(Object& module) {
  std::vector<Subject> subjects;
  std::set<const Object*> mentioned;
  for (const Node* statement : module.definition->children) {
    const bool is_builder = statement->is(kFunction) && statement->text.empty() &&
                            returns_a_value((*statement)[3]) && is_idle(statement);
    const Value* value =
        is_builder || statement->is(kClass) ? module.find((*statement)[0].text) : nullptr;
    Object* defined = value == nullptr ? nullptr : value->object();
    if (defined == nullptr || defined->definition != statement) continue;
    std::vector<const Node*> methods;
    if (!is_builder && !defined->main_method().empty()) methods = entry_methods_of(*defined);
    std::erase_if(methods, [&](const Node* each) { return !is_idle(each); });
    if (is_builder ? has_run_cleanly(*statement) : methods.empty()) continue;

    Subject builder{&(*statement)[0], statement, defined};
    bool names_a_layer = false;
    std::set<std::string_view> seen = {defined->name};
    for (const Node* name : names_within(*statement)) {
      if (!seen.insert(name->span.text()).second) continue;
      const Object* type = object_of(meaning_of(*name, module), Object::kClass);
      if (type == nullptr || type->main_method().empty()) continue;
      names_a_layer = true;
      mentioned.insert(type);
      std::ranges::copy(entry_methods_of(*type), std::back_inserter(builder.served));
    }
    if (is_builder && names_a_layer) subjects.push_back(std::move(builder));
    for (const Node* method : methods) subjects.push_back({&(*statement)[0], method, defined});
  }
  std::multimap<std::pair<bool, size_t>, Subject> ranked;
  for (Subject& each : subjects) {
    const Object& defined = *each.value.object();
    ranked.emplace(std::pair(mentioned.contains(&defined), required_arguments_of(defined).size()),
                   std::move(each));
  }
  subjects.clear();
  for (auto& [rank, each] : ranked) subjects.push_back(std::move(each));
  return subjects;
}

void Interpreter::try_idle_models() {
  const auto is_worth_trying = [&](const Subject& each) {
    return is_idle(each.definition) &&
           (each.served.empty() ||
            std::ranges::any_of(each.served, [&](const Node* method) { return is_idle(method); }));
  };
  const auto can_afford = [&] { return !has_given_up() && heap.steps() < Heap::kMaxSteps * 3 / 4; };
  if (has_given_up()) return;
  for (const Subject& subject : idle_instances()) {
    if (is_worth_trying(subject) && can_afford()) try_on_guesses(subject);
  }
  // A model that was built from unknown sizes may tell more when it is built from named ones.
  for (const Object* model : first_instances_) {
    for (const Node* method : entry_methods_of(*model->parent)) {
      if (has_run_cleanly(*method) || totals_of(heap, report.sizes, *model).parameters) continue;
      report.fed.erase(method);
      report.tried.erase(method);
    }
  }
  for (Object* module : std::vector(project_modules_)) {
    const File& file = *module->definition->span.file();
    const bool is_to_be_tried = job_->files_to_try.contains(file.path());
    if (!is_to_be_tried && job_->examined.contains(&file)) continue;
    for (const Subject& subject : idle_definitions(*module)) {
      if (!is_worth_trying(subject)) continue;
      if (is_to_be_tried && can_afford()) {
        try_on_guesses(subject);
      } else {
        report.idle.push_back(subject.definition);
      }
    }
  }
}

}  // namespace tensorspec::check
