#include "check/report/report.h"

#include <algorithm>

#include "base/text.h"

namespace tensorspec::check {

Edit spanning(const Edit& edit, const Edit& other) {
  const auto [first, last] =
      edit.span.start() < other.span.start() ? std::tie(edit, other) : std::tie(other, edit);
  const std::string_view between =
      edit.span.file()->text().substr(first.span.end(), last.span.start() - first.span.end());
  return {first.span.through(last.span), cat(first.text, between, last.text), edit.description};
}

void Report::add(std::vector<TypedValue>& list, Span span, const Tensor& tensor) {
  const auto dtype = tensor.has_open_dtype ? std::nullopt : std::optional(tensor.dtype);
  if (span.is_in_project() && (dtype || tensor.shape) &&
      is_new(span, dtype ? name_of(*dtype) : "", {&tensor.shape, 1}))
    list.push_back({span, dtype, tensor.shape});
}

void Report::add(Diagnostic diagnostic) {
  if (!diagnostic.span.is_in_project()) return;
  const bool is_first = is_new(diagnostic.span, name_of(diagnostic.code));
  if (!has_new_caller(diagnostic) && !is_first) return;
  const auto is_elsewhere = [](const auto& each) { return !each.span.is_in_project(); };
  std::erase_if(diagnostic.labels, is_elsewhere);
  std::erase_if(diagnostic.fixes, is_elsewhere);
  for (std::string* text : {&diagnostic.message, &diagnostic.help})
    *text = SizeTable::shown(std::move(*text));
  for (Label& label : diagnostic.labels) label.text = SizeTable::shown(std::move(label.text));
  // No fix is tried for a repeat, and its help may quote one.
  if (!is_first && !std::exchange(diagnostic.fixes, {}).empty()) diagnostic.help.clear();
  (is_first ? diagnostics : repeats).push_back(std::move(diagnostic));
}

Loss* Report::lose(Loss loss) {
  constexpr size_t kMostAtOnePlace = 64;
  loss.message = SizeTable::shown(std::move(loss.message));
  std::vector<Loss*>& here = losses_by_place_[loss.span];
  const auto known = std::ranges::find_if(here, [&](const Loss* each) {
    return each->kind == loss.kind &&
           (each->message == loss.message ||
            (here.size() > kMostAtOnePlace && loss.kind != Loss::kDefault));
  });
  Loss* own =
      known != here.end() ? *known : here.emplace_back(&losses.emplace_back(std::move(loss)));
  if (own->kind < Loss::kSkipped) notes.insert(own);
  return own;
}

void Report::show_sizes() {
  const auto show = [&](Shape& shape) { shape = sizes.shown(std::move(shape)); };
  for (auto* list : {&values, &expressions}) {
    for (TypedValue& value : *list) show(value.shape);
  }
  for (Broadcast& broadcast : broadcasts) {
    show(broadcast.shape);
    std::ranges::for_each(broadcast.operands, show);
  }
  for (Diagnostic& diagnostic : diagnostics) std::ranges::for_each(diagnostic.operands, show);
  for (LayerCall& call : layers) {
    std::ranges::for_each(call.inputs, show, &TensorSpec::shape);
    std::ranges::for_each(call.outputs, show, &TensorSpec::shape);
    for (Weight& each : call.weights ? *call.weights : std::span<Weight>()) show(each.spec.shape);
  }
}

void Report::accept(Record trial) {
  const auto append = [](auto& list, auto& more) {
    for (auto& each : more) list.push_back(std::move(each));
  };
  for (auto* list : {&trial.values, &trial.expressions}) {
    for (TypedValue& value : *list) value.is_guessed = true;
  }
  append(values, trial.values);
  append(expressions, trial.expressions);
  append(broadcasts, trial.broadcasts);
  append(layers, trial.layers);
  for (auto& [span, seen] : trial.sightings.by_span) {
    for (Sighting& each : seen) {
      each.is_guessed = true;
      sightings.add(span, std::move(each));
    }
  }
  for (Diagnostic& diagnostic : trial.diagnostics) add(std::move(diagnostic));
  for (const auto& [statement, outcome] : trial.outcomes) outcomes[statement].add(outcome);
  for (const Loss* loss : trial.notes) notes.insert(loss);
  for (const python::Node* each : trial.fed) tried.insert(each);
}

}  // namespace tensorspec::check
