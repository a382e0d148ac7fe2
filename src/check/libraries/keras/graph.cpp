// A model is the steps that lead from its inputs to its outputs. On data, it takes them again.

#include <algorithm>
#include <map>

#include "check/libraries/keras/library.h"
#include "check/values/structure.h"

namespace tensorspec::check::keras {
namespace {

using enum Object::Kind;

std::vector<Provenance> origins_within(Heap& heap, const Value& structure) {
  std::vector<Provenance> origins;
  for (const Value& leaf : leaves_of(heap, structure)) {
    const auto* tensor = leaf.as<Tensor>();
    if (tensor != nullptr && tensor->is_symbolic()) origins.push_back(tensor->provenance);
  }
  return origins;
}

// A step, with how it lies in the graph.
struct Visit {
  Object* step;
  std::vector<Provenance> sources;
  // The longest way from it to an output.
  size_t depth = 0;
};

// In the order that a depth-first search from the outputs meets them. The first stands for the
// outputs. Empty if the way is lost.
std::vector<Visit> search(Heap& heap, const std::vector<Provenance>& inputs, const Value& outputs) {
  std::vector<Visit> visits = {{nullptr, origins_within(heap, outputs)}};
  std::map<const Object*, size_t> places;
  std::vector<size_t> finished;
  // Each is a visit, and how many of its sources have been followed.
  for (std::vector<std::pair<size_t, size_t>> path = {{0, 0}}; !path.empty();) {
    const auto [place, followed] = path.back();
    if (followed == visits[place].sources.size()) {
      finished.push_back(place);
      path.pop_back();
      continue;
    }
    const Provenance source = visits[place].sources[path.back().second++];
    if (source.step == nullptr) return {};
    if (!places.try_emplace(source.step, visits.size()).second) continue;
    path.emplace_back(visits.size(), 0);
    visits.push_back({source.step, std::ranges::contains(inputs, source)
                                       ? std::vector<Provenance>()
                                       : origins_within(heap, source.step)});
  }
  for (size_t i = finished.size(); i-- > 0;) {
    for (const Provenance source : visits[finished[i]].sources) {
      size_t& depth = visits[places[source.step]].depth;
      depth = std::max(depth, visits[finished[i]].depth + 1);
    }
  }
  return visits;
}

}  // namespace

Result<Value> record_step(Heap& heap, const Value& outputs, std::array<Value, 3> step,
                          bool is_symbolic) {
  Provenance origin{heap.make(kTuple, {.values = {step.begin(), step.end()}})};
  return map_leaves(heap, outputs, [&](const Value& leaf) -> Result<Value> {
    const Provenance own{origin.step, origin.index++};
    if (!leaf.is<Tensor>()) return leaf;
    Tensor x = *leaf.as<Tensor>();
    x.provenance = own;
    x.users_name = {};
    if (is_symbolic) x.library = &kKeras;
    if (is_symbolic) x.is_variable = false;
    return x;
  });
}

Result<Value> record(const Call& call) {
  return record_step(call.heap(), call[0].value, {call[1].value, call[2].value, call[3].value},
                     TRY(call.flag("symbolic")));
}

Result<Value> step_of(const Call& call) {
  const auto* tensor = call[0].value.as<Tensor>();
  return tensor == nullptr || tensor->provenance.step == nullptr ? Value(None{})
                                                                 : tensor->provenance.step;
}

// In Keras's order, the farthest from the outputs first. None if that is not known.
Result<Value> steps_between(const Call& call) {
  Heap& heap = call.heap();
  const auto visits =
      search(heap, origins_within(heap, call["inputs"].value), call["outputs"].value);
  if (visits.empty()) return None{};
  std::multimap<size_t, Object*, std::greater<>> by_depth;
  for (const Visit& visit : std::span(visits).subspan(1)) by_depth.emplace(visit.depth, visit.step);
  Contents steps;
  for (const auto& [depth, step] : by_depth) steps.values.emplace_back(step);
  return heap.make(kList, std::move(steps));
}

// What the outputs are when the inputs have these values.
Result<Value> replay(const Call& call) {
  Heap& heap = call.heap();
  const std::vector<Provenance> inputs = origins_within(heap, call["inputs"].value);
  const std::vector<Value> given = leaves_of(heap, call["values"].value);
  std::map<Provenance, Value> values;
  for (size_t i = 0; i < inputs.size() && i < given.size(); ++i) values[inputs[i]] = given[i];
  const auto value_of = [&](const Value& leaf) -> Result<Value> {
    const auto* tensor = leaf.as<Tensor>();
    return tensor != nullptr && tensor->is_symbolic() ? values[tensor->provenance] : leaf;
  };
  for (const Value& step : TRY(call.runtime.items_of(call["steps"])).values) {
    if (step.items() == nullptr) return Unknown{};
    if (std::ranges::contains(inputs, step.object(), &Provenance::step)) continue;
    const std::vector<Value> parts = *TRY(map_leaves(heap, step, value_of)).items();
    const Object* keywords = object_of(parts[2], kDict);
    if (parts[1].items() == nullptr || keywords == nullptr) return Unknown{};
    std::vector<Operand> arguments;
    for (const Value& each : *parts[1].items()) arguments.push_back({each, Span::words("inputs")});
    for (size_t i = 0; i < keywords->contents.keys.size(); ++i) {
      const std::string_view name = keywords->contents.keys[i].text().value_or("?");
      arguments.push_back({keywords->contents.values[i], Span::words(name), name});
    }
    Provenance origin{step.object()};
    for (const Value& leaf : leaves_of(heap, TRY(call.runtime.call({parts[0]}, arguments)))) {
      values[origin] = leaf;
      ++origin.index;
    }
  }
  return map_leaves(heap, call["outputs"].value, value_of);
}

}  // namespace tensorspec::check::keras
