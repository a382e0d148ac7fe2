#include "check/effects.h"

#include <algorithm>

#include "base/text.h"

namespace tensorspec::check {
namespace {

Line line_of(Span span) { return {span.file()->path(), span.line()}; }

Line line_before(const Edit& edit, Span span) {
  Line line = line_of(span);
  const auto added = std::ranges::count(edit.text, '\n');
  if (line.first == edit.span.file()->path() && line.second > edit.span.line() + added)
    line.second += std::ranges::count(edit.span.text(), '\n') - added;
  return line;
}

bool is_doubt(const Loss* loss) { return loss != nullptr && loss->kind == Loss::kMayFail; }

bool is_in_definition(Span span) {
  const auto statements = span.file()->root().children;
  const auto next = std::ranges::upper_bound(
      statements, span.start(), {}, [](const python::Node* each) { return each->span.start(); });
  return next != statements.begin() &&
         (next[-1]->is(python::Node::Kind::kFunction) || next[-1]->is(python::Node::Kind::kClass));
}

}  // namespace

Fault fault_of(const Diagnostic& diagnostic) { return {line_of(diagnostic.span), diagnostic.code}; }

Baseline::Baseline(const Report& report) : has_stopped_(report.stop != nullptr) {
  std::set<Line> faulty;
  for (const Diagnostic& each : report.diagnostics) {
    faults_.insert(fault_of(each));
    faulty.insert(line_of(each.span));
    for (const Span call : each.calls) faulty.insert(line_of(call));
  }
  for (const Loss* note : report.notes) {
    if (is_doubt(note) && note->span.is_in_project()) doubts_.insert(line_of(note->span));
  }
  for (const auto& [statement, outcome] : report.outcomes) {
    if (!outcome.is_typed) continue;
    const Line first = line_of(statement->span);
    const auto fault = faulty.lower_bound(first);
    (fault != faulty.end() && *fault <= line_of(statement->span.after()) ? failed_ : typed_)
        .insert(first);
  }
  for (const auto* list : {&report.values, &report.expressions}) {
    for (const TypedValue& value : *list) shown_.insert(line_of(value.span));
  }
}

Effect Baseline::effect_of(const Edit& edit, const Report& after) const {
  Effect effect;
  for (const Diagnostic& each : after.diagnostics)
    effect.faults.emplace(line_before(edit, each.span), each.code);
  std::set<Line> typed;
  std::set<Line> reached;
  for (const auto& [statement, outcome] : after.outcomes) {
    if (outcome.is_typed || outcome.loss == nullptr)
      typed.insert(line_before(edit, statement->span));
    reached.insert(line_before(edit, statement->span));
  }
  const auto is_new_doubt = [&](const Loss* note) {
    return is_doubt(note) && note->span.is_in_project() &&
           !doubts_.contains(line_before(edit, note->span));
  };
  effect.is_harmless =
      (after.stop == nullptr || has_stopped_) && std::ranges::includes(faults_, effect.faults) &&
      std::ranges::includes(typed, typed_) && std::ranges::includes(reached, failed_) &&
      std::ranges::none_of(after.notes, is_new_doubt);

  // The outputs of whole models, and the values that the fault had kept from being known. With a
  // model, those within functions are only its workings.
  for (size_t i = 0; i + 1 < after.layers.size(); ++i) {
    if (after.layers[i].depth > 0 || after.layers[i + 1].depth == 0) continue;
    for (const TensorSpec& output : after.layers[i].outputs)
      effect.results += to_string(output.shape);
  }
  const bool has_model = !effect.results.empty();
  for (const auto* list : {&after.values, &after.expressions}) {
    for (const TypedValue& value : *list) {
      if (!shown_.contains(line_before(edit, value.span)) &&
          !(has_model && is_in_definition(value.span)))
        effect.results += to_string(value.shape);
    }
  }
  return effect;
}

}  // namespace tensorspec::check
