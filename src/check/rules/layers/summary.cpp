// A model that is built as a graph is listed as its `summary()` lists it.

#include <algorithm>
#include <map>

#include "base/limits.h"
#include "check/rules/call.h"
#include "check/rules/layers/log.h"

namespace tensorspec::check {
namespace {

class Table {
 public:
  Table(Heap& heap, Report& report)
      : heap_(heap), report_(report), calls_(std::exchange(report.layers, {})) {
    for (size_t i = 0; i < calls_.size(); ++i) {
      const LayerCall& call = calls_[i];
      first_calls_.try_emplace(call.layer, i);
      if (call.rows) first_calls_[call.layer] = i;
      if (call.rows) in_summaries_.insert(call.rows->begin(), call.rows->end());
      if (call.depth > 0) called_within_.insert(call.layer);
    }
  }

  void fill() {
    for (const LayerCall& call : calls_) {
      const bool is_outermost = call.rows ? !called_within_.contains(call.layer)
                                          : call.depth == 0 && !first_call_of(call).rows;
      if (is_outermost && !in_summaries_.contains(call.layer)) add(call, call.name, 0);
    }
  }

 private:
  [[nodiscard]] const LayerCall& first_call_of(const LayerCall& call) const {
    return calls_[first_calls_.at(call.layer)];
  }

  void add(const LayerCall& given, const std::string& name, size_t depth) {
    if (depth > kMaxNesting || report_.layers.size() == kMostLayerCalls) return;
    const LayerCall& first = first_call_of(given);
    const LayerCall& call = first.rows ? first : given;
    LayerCall& row = report_.layers.emplace_back(call);
    row.name = name;
    row.depth = depth;
    const std::string prefix = depth == 0 ? "" : cat(name, ".");
    if (!call.rows) return add_calls_within(call, prefix, depth + 1);
    weigh(heap_, report_.sizes, row);
    for (const Object* part : *call.rows) {
      if (const auto found = first_calls_.find(part); found != first_calls_.end())
        add(calls_[found->second], cat(prefix, own_name_of(*part)), depth + 1);
    }
  }

  void add_calls_within(const LayerCall& outer, std::string_view prefix, size_t depth) {
    for (const LayerCall& call : std::span(calls_).subspan(&outer - calls_.data() + 1)) {
      if (call.rows) continue;
      if (call.depth <= outer.depth) break;
      if (call.depth > outer.depth + 1 || in_summaries_.contains(call.layer)) continue;
      std::string_view name = call.name;
      if (outer.depth > 0) strip_prefix(name, cat(outer.name, "."));
      add(call, cat(prefix, name), depth);
    }
  }

  Heap& heap_;
  Report& report_;
  std::vector<LayerCall> calls_;
  // The index of each layer's first call, or of its summary if it has one.
  std::map<const Object*, size_t> first_calls_;
  std::set<const Object*> in_summaries_;
  std::set<const Object*> called_within_;
};

}  // namespace

void put_summaries_in_place(Heap& heap, Report& report) {
  if (std::ranges::any_of(report.layers,
                          [](const LayerCall& each) { return each.rows.has_value(); }))
    Table(heap, report).fill();
}

// Adds the parts to the model's summary. A model that grows calls this each time.
Result<Value> summarize(const Call& call) {
  const Object* model = layer_of(call["model"].value);
  if (model == nullptr) return None{};
  const Items parts = TRY(call.runtime.items_of(call["parts"]));
  std::vector<LayerCall>& calls = call.report().layers;
  call.heap().spend(calls.size() / 8);
  auto summary = std::ranges::find_if(
      calls, [&](const LayerCall& each) { return each.layer == model && each.rows; });
  if (summary == calls.end()) {
    calls.push_back({.name = cat(own_name_of(*model)),
                     .kind = cat(model->parent->name),
                     .span = model->definition == nullptr ? call.span : model->definition->span,
                     .layer = model,
                     .rows = std::vector<const Object*>()});
    summary = calls.end() - 1;
  }
  summary->inputs = specs_within(call.heap(), call["inputs"].value);
  summary->outputs = specs_within(call.heap(), call["outputs"].value);
  for (const Value& part : parts.values) summary->rows->push_back(layer_of(part));
  return None{};
}

}  // namespace tensorspec::check
