// What each expression of one file has been, for an editor to show under the pointer.

#include "check/interpreter/interpreter.h"
#include "check/rules/layers/state.h"
#include "check/values/texts.h"

namespace tensorspec::check {
namespace {

// As Python would write it, as far as that is known.
std::string written(SizeTable& sizes, const Value& value, int levels) {
  constexpr size_t kMostItems = 8;
  constexpr size_t kLongestText = 60;
  if (const auto* tensor = value.as<Tensor>())
    return describe(tensor->shape ? tensor->with(sizes.shown(tensor->shape)) : *tensor);
  if (const auto* dtype = value.as<DType>()) return cat(name_of(*dtype));
  if (const auto text = value.text()) return text->size() > kLongestText ? "str" : quoted(*text);
  if (auto text = text_of(value)) return *std::move(text);
  if (const auto* size = value.as<Size>(); size != nullptr && sizes.to_dim(*size).named())
    return cat(sizes.to_dim(*size).name());
  if (const auto* items = value.items(); items != nullptr && levels > 0) {
    const bool is_tuple = value.object()->is(Object::kTuple);
    const auto first = std::span(*items).first(std::min(items->size(), kMostItems));
    return cat(
        is_tuple ? "(" : "[",
        join(first, ", ", [&](const Value& each) { return written(sizes, each, levels - 1); }),
        first.size() < items->size() ? cat(", … ", items->size(), " in all") : "",
        is_tuple ? ")" : "]");
  }
  if (const Object* instance = object_of(value, Object::kInstance))
    return cat(instance->parent->name);
  return type_name_of(value).empty() ? describe(value) : cat(type_name_of(value));
}

// "float32[2, 3]", "int: 16", "Linear".
std::string type_of(SizeTable& sizes, const Value& value) {
  const std::string_view name = type_name_of(value);
  const std::string text = SizeTable::shown(written(sizes, value, 2));
  return name.empty() || text == name ? text : cat(name, ": ", text);
}

// Over a literal or a function's name, what the expression around it gives says more.
bool is_worth_showing(const Node& node, const Value& value) {
  using enum Node::Kind;
  const Object* object = value.object();
  return !node.is(kNumber) && !node.is(kString) && !node.is(kConstant) &&
         value.builtin() == nullptr &&
         (object == nullptr || object->kind <= Object::kRange || object->is(Object::kInstance));
}

}  // namespace

void Interpreter::record_sighting(const Node& node, const Value& value) {
  if (!is_worth_showing(node, value)) return;
  Sighting sighting{.type = type_of(report.sizes, value), .value = value};
  if (value.is_vague()) sighting.cause = value.cause();
  if (value.is<Unknown>() && sighting.cause == nullptr)
    sighting.cause = explain_unknown(value, node.span);
  report.sightings.add(node.span, std::move(sighting));
}

void Interpreter::finish_sightings() {
  for (auto& [span, sightings] : report.sightings.by_span) {
    for (Sighting& each : sightings) {
      const std::optional<Value> value = std::exchange(each.value, std::nullopt);
      if (!value) continue;
      if (value->is<Tensor>() || value->is<Unknown>())
        each.type = type_of(report.sizes, as_now_known(*value));
      const Object* layer = layer_of(*value);
      if (layer == nullptr) continue;
      each.totals = totals_of(heap, report.sizes, *layer);
      for (const auto& [name, spec] : own_weights_of(heap, *layer).value_or(std::vector<Weight>()))
        each.weights.push_back(
            cat(name, ": ", name_of(spec.dtype.base), to_string(report.sizes.shown(spec.shape))));
    }
  }
}

}  // namespace tensorspec::check
