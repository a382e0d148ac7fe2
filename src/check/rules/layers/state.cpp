#include "check/rules/layers/state.h"

#include <algorithm>

#include "base/limits.h"
#include "check/rules/call.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

const Value* member_of(const Object& layer, std::string_view name) {
  const Value* own = layer.find(name);
  return own != nullptr ? own : layer.parent->inherit(name);
}

// Null if the layer has such a list, but we don't know it.
const std::vector<Value>* names_listed(const Object& layer, std::string_view list) {
  static const std::vector<Value> no_names;
  const Value* names = member_of(layer, list);
  return names == nullptr ? &no_names : names->items();
}

bool lists(const std::vector<Value>& names, std::string_view name) {
  return std::ranges::contains(names, name, &Value::text);
}

// As with `DropPath(rate) if rate > 0 else nn.Identity()`, where the rate is not known.
bool is_weightless(const Value& choice) {
  const Object* instance = object_of(choice, Object::kInstance);
  return instance == nullptr ||
         (!instance->contents.is_open &&
          std::ranges::none_of(instance->contents.values, [](const Value& each) {
            return each.is<Tensor>() || each.is<Unknown>() || layer_of(each) != nullptr;
          }));
}

// It may be a weight or a part, though it is not known to be one.
bool may_hold_weights(const Value& value) {
  if (const auto* tensor = value.as<Tensor>())
    return tensor->is_variable && tensor->may_be_moved_weight;
  if (const Object* instance = object_of(value, Object::kInstance))
    return instance->parent->has_unknown_ancestor();
  const auto* unknown = value.as<Unknown>();
  // A library's own names are functions and constants, but another module's may be a layer.
  return unknown != nullptr && unknown->path != kSomeDType && !is_harmless(unknown->path) &&
         (unknown->path.contains(' ') || !works_on_tensors(unknown->path)) &&
         (unknown->choices == nullptr ||
          !std::ranges::all_of(unknown->choices->contents.values, is_weightless));
}

// Lists the weights of a layer, and the gaps: the paths at or below which it may have others.
class Survey {
 public:
  // `methods` names the attribute that lists the ways in which a layer may change the answer.
  Survey(Heap& heap, std::string_view methods) : heap_(heap), methods_(methods) {}

  void add_own(const Object& layer, const std::string& prefix) {
    const Contents& held = layer.contents;
    const auto* buffers = names_listed(layer, "_buffer_names");
    const auto* unsaved = names_listed(layer, "_unsaved_names");
    heap_.spend(4 + held.values.size());
    if (held.is_open || buffers == nullptr || unsaved == nullptr || has_own_way(layer))
      add_gap(prefix, held.cause);
    if (buffers == nullptr || unsaved == nullptr) return;
    for (size_t i = 0; i < held.names.size(); ++i) {
      const auto [name, value] = std::tie(held.names[i], held.values[i]);
      if (lists(*unsaved, name)) continue;
      // The keys of a part that has been set to None are passed over when they are loaded.
      const bool is_optional = held.optional_keys && lists(*held.optional_keys, name) &&
                               (!value.is<None>() || methods_ == "_loading_methods");
      if (is_optional || may_hold_weights(value)) add_gap(cat(prefix, name, "."), value.cause());
      if (value.is<Tensor>() && value.as<Tensor>()->is_variable && !lists(*buffers, name))
        add_weight(cat(prefix, name), value);
    }
    for (const Value& each : *buffers) {
      const std::string_view name = each.text().value_or("");
      const Value* value = layer.find(name);
      if (value != nullptr && value->is<Tensor>() && !lists(*unsaved, name))
        add_weight(cat(prefix, name), *value);
    }
  }

  void add_all(const Object& layer, const std::string& prefix, int depth = 0) {
    if (depth == kMaxNesting || heap_.is_exhausted()) return add_gap(prefix, nullptr);
    add_own(layer, prefix);
    for (size_t i = 0; i < layer.contents.names.size(); ++i) {
      if (const Object* part = layer_of(layer.contents.values[i]))
        add_all(*part, cat(prefix, layer.contents.names[i], "."), depth + 1);
    }
  }

  Contents weights;
  Contents gaps;
  bool trusts_unknown_code = false;

 private:
  [[nodiscard]] bool has_own_way(const Object& layer) const {
    const auto is_own = [&](const Value& name) {
      const Value* member = member_of(layer, name.text().value_or(""));
      return member != nullptr && (member->object() == nullptr || !member->object()->is_modelled());
    };
    const auto* methods = names_listed(layer, methods_);
    return (layer.is_exposed && !trusts_unknown_code) || methods == nullptr ||
           std::ranges::any_of(*methods, is_own);
  }

  void add_weight(std::string name, const Value& tensor) {
    weights.keys.push_back(heap_.text(std::move(name)));
    weights.values.push_back(tensor);
  }

  void add_gap(std::string prefix, const Loss* cause) {
    // Those within a gap follow it, and add nothing.
    if (!gaps.values.empty() && prefix.starts_with(gaps.values.back().text().value_or(""))) return;
    gaps.values.push_back(heap_.text(std::move(prefix)).because(cause));
  }

  Heap& heap_;
  std::string_view methods_;
};

// For each name of a tensor that has an earlier one, the first.
Contents ties_among(const Contents& weights) {
  Contents ties;
  std::map<const void*, Value> firsts;
  for (size_t i = 0; i < weights.values.size(); ++i) {
    Value& first = firsts[weights.values[i].as<Tensor>()];
    if (!first.is<Text>()) {
      first = weights.keys[i];
      continue;
    }
    ties.keys.push_back(weights.keys[i]);
    ties.values.push_back(first);
  }
  return ties;
}

// Some libraries also count the weights in a layer's lists, and those have no name.
bool has_unnamed_weight(const Object& layer, const Contents& named) {
  for (const Value& held : layer.contents.values) {
    const Object* list = object_of(held, Object::kList);
    if (list == nullptr) continue;
    for (const Value& item : list->contents.values) {
      const auto* tensor = item.as<Tensor>();
      if (tensor != nullptr && tensor->is_variable &&
          !std::ranges::contains(named.values, tensor, &Value::as<Tensor>))
        return true;
    }
  }
  return false;
}

}  // namespace

std::optional<std::vector<Weight>> own_weights_of(Heap& heap, const Object& layer) {
  Survey survey(heap, "_saving_methods");
  survey.add_own(layer, "");
  if (!survey.gaps.values.empty() || has_unnamed_weight(layer, survey.weights)) return std::nullopt;
  std::vector<Weight> weights;
  for (size_t i = 0; i < survey.weights.values.size(); ++i) {
    const Tensor& tensor = *survey.weights.values[i].as<Tensor>();
    if (tensor.is_open()) return std::nullopt;
    weights.push_back(
        {cat(survey.weights.keys[i].text().value_or("")), {{tensor.dtype}, tensor.shape}});
  }
  return weights;
}

Status store_in_layer(const Site& site, Object& layer, std::string_view name, const Value& value) {
  if (const auto* tensor = value.as<Tensor>(); tensor != nullptr && tensor->storer != nullptr) {
    TRY(site.runtime.call({tensor->storer}, std::array{Operand{&layer}, Operand{Text{name}}}));
    return {};
  }
  Heap& heap = site.heap();
  if (const Value* old = layer.find(name);
      old != nullptr && name.find_first_of("0123456789") != 0) {
    if (value.is<None>() && layer_of(*old) != nullptr) {
      heap.change(layer).make_optional(name);
    } else if (old->is<None>() && layer_of(value) != nullptr) {
      // A part takes its place in the order only now.
      heap.erase(layer, old - layer.contents.values.data());
    }
  }
  heap.set(layer, name, value);
  return {};
}

Result<Value> list_state(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  const auto prefix = call.has("prefix") ? call["prefix"].value.text() : "";
  if (layer == nullptr || !prefix) return Unknown{};
  const bool is_for_loading = call.name() == "survey";
  Heap& heap = call.heap();
  Survey survey(heap, is_for_loading ? "_loading_methods" : "_saving_methods");
  survey.trusts_unknown_code = TRY(call.flag("as_built"));
  survey.add_all(*layer, cat(*prefix));
  Contents& weights = survey.weights;
  if (is_for_loading) {
    Object* ties = heap.make(Object::kDict, ties_among(weights));
    return heap.make(Object::kTuple,
                     {.values = {heap.make(Object::kDict, std::move(weights)),
                                 heap.make(Object::kTuple, std::move(survey.gaps)), ties}});
  }
  for (Value& each : TRY(call.flag("keep_vars")) ? std::span<Value>() : weights.values) {
    Tensor detached = *each.as<Tensor>();
    detached.is_variable = detached.needs_gradient = false;
    each = each.changed_to(std::move(detached));
  }
  weights.is_open = !survey.gaps.values.empty();
  if (weights.is_open)
    weights.cause = call.lose(Loss::kSkipped, "Some of this model's weights are not known.");
  return heap.make(Object::kDict, std::move(weights));
}

Result<Value> when_stored(const Call& call) {
  const auto* tensor = call["x"].value.as<Tensor>();
  if (tensor == nullptr) return call["x"].value;
  Tensor marked = *tensor;
  marked.storer = call["storer"].value.object();
  return call["x"].value.changed_to(std::move(marked));
}

}  // namespace tensorspec::check
