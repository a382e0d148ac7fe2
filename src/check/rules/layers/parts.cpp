#include "check/rules/layers/parts.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "base/limits.h"
#include "check/rules/call.h"

namespace tensorspec::check {
namespace {

using enum Object::Kind;
using Meet = Callback<void(std::string_view name, const Value& value)>;

void meet_items(Heap& heap, std::string_view name, const Value& value, Meet meet, int levels) {
  const Object* nest = value.object();
  if (nest == nullptr || !nest->is_collection() || levels == 0 || heap.is_exhausted())
    return meet(name, value);
  const std::vector<Value>& keys = nest->contents.keys;
  const std::vector<Value>& items = nest->contents.values;
  heap.spend(items.size());
  if (nest->contents.is_open) meet(name, Unknown{});
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].is<Tensor>()) meet(name, items[i]);
    if (items[i].object() == nullptr) continue;
    const auto key = i < keys.size() ? keys[i].text() : std::nullopt;
    meet_items(heap, heap.text(cat(name, ".", key ? cat(*key) : cat(i))).text().value_or(""),
               items[i], meet, levels - 1);
  }
}

bool looks_into_collections(const Object& layer) {
  return layer.parent->inherit("_looks_into_collections") != nullptr;
}

// Meets each value that a layer holds, with its name.
void meet_members(Heap& heap, const Object& layer, Meet meet) {
  const int levels = looks_into_collections(layer) ? 3 : 0;
  heap.spend(1 + layer.contents.values.size() / 4);
  for (size_t i = 0; i < layer.contents.names.size(); ++i)
    meet_items(heap, layer.contents.names[i], layer.contents.values[i], meet, levels);
}

// Goes through a layer and all its parts, meeting each layer and tensor once.
class Walk {
 public:
  // `path` leads to the value, and ends in its own name.
  using Visit = Callback<void(std::span<const std::string_view> path, const Value& value)>;

  Walk(Heap& heap, const Object& layer, Visit visit) : heap_(heap), visit_(visit), seen_{&layer} {
    enter(layer);
  }

  // False if code that we don't model may have added more.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  void enter(const Object& layer) {
    is_whole_ = is_whole_ && !layer.contents.is_open;
    if (path_.size() == kMaxNesting) return;
    // Its own tensors come before those of its parts.
    for (const bool wants_parts : {false, true}) meet(layer, wants_parts);
  }

  void meet(const Object& layer, bool wants_parts) {
    meet_members(heap_, layer, [&](std::string_view name, const Value& value) {
      const Object* part = layer_of(value);
      if ((part != nullptr) != wants_parts) return;
      const void* identity = part != nullptr ? static_cast<const void*>(part) : value.as<Tensor>();
      if (value.is<Unknown>() && value.as<Unknown>()->path.empty()) is_whole_ = false;
      if (identity == nullptr || !seen_.insert(identity).second) return;
      path_.push_back(name);
      visit_(path_, value);
      if (part != nullptr) enter(*part);
      path_.pop_back();
    });
  }

  Heap& heap_;
  Visit visit_;
  std::unordered_set<const void*> seen_;
  std::vector<std::string_view> path_;
  bool is_whole_ = true;
};

}  // namespace

Object* layer_of(const Value& value) {
  return value.object() != nullptr && value.object()->is_layer() ? value.object() : nullptr;
}

std::vector<const Object*> layers_within(Heap& heap, const Object& layer) {
  std::vector<const Object*> layers;
  const auto add = [&](std::span<const std::string_view> /*path*/, const Value& value) {
    if (value.object() != nullptr) layers.push_back(value.object());
  };
  const Walk walk(heap, layer, add);
  return layers;
}

Totals totals_of(Heap& heap, SizeTable& sizes, const Object& layer) {
  Size parameters = 0;
  Size bytes = 0;
  const auto add = [&](std::span<const std::string_view> /*path*/, const Value& value) {
    const auto* tensor = value.as<Tensor>();
    if (tensor == nullptr || !tensor->is_variable || !tensor->library->has_parameters) return;
    const Size count = tensor->shape ? sizes.product(tensor->dims()) : Size();
    parameters = parameters + count;
    bytes = tensor->has_open_dtype ? Size()
                                   : bytes + count * static_cast<int64_t>(size_of(tensor->dtype));
  };
  return Walk(heap, layer, add).is_whole() ? Totals{parameters.value(), bytes.value()} : Totals{};
}

std::string path_to(Heap& heap, const Object& part, const Object& whole, int levels) {
  std::string path;
  meet_members(heap, whole, [&](std::string_view name, const Value& value) {
    if (path.empty() && value.object() == &part) path = name;
  });
  if (!path.empty() || levels == 1) return path;
  meet_members(heap, whole, [&](std::string_view name, const Value& value) {
    const Object* inner = path.empty() ? layer_of(value) : nullptr;
    const std::string rest = inner == nullptr ? "" : path_to(heap, part, *inner, levels - 1);
    if (!rest.empty()) path = cat(name, ".", rest);
  });
  return path;
}

// The "layers", the "parameters" or the other "tensors"; for `named_members`, each after its path.
Result<Value> list_members(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr) return Unknown{};
  const std::string_view wanted = TRY(call.choice("kind", {"layers", "parameters", "tensors"}));
  const bool recurses = TRY(call.flag("recurse"));
  Heap& heap = call.heap();
  Items found{{}, layer->contents.is_open};
  const auto add = [&](std::span<const std::string_view> path, const Value& value) {
    const auto* tensor = value.as<Tensor>();
    const char* kind = tensor == nullptr     ? "layers"
                       : tensor->is_variable ? "parameters"
                                             : "tensors";
    const Object* part = layer_of(value);
    if (part != nullptr && recurses && wanted == "parameters" &&
        part->parent->inherit("_has_unseen_weights") != nullptr)
      found.is_open = true;
    if (kind != wanted || (!recurses && path.size() > 1)) return;
    found.values.push_back(
        call.name() == "members"
            ? value
            : heap.make(kTuple, {.values = {heap.text(join(path, ".", std::identity())), value}}));
  };
  const Walk walk(heap, *layer, add);
  // An unknown attribute is seldom a part, but we can't say that a model with one has none.
  const bool has_unknown =
      !walk.is_whole() || std::ranges::any_of(layer->contents.values, &Value::is<Unknown>);
  if (looks_into_collections(*layer)
          ? !walk.is_whole()
          : has_unknown && found.values.empty() && recurses && wanted == "parameters")
    found.is_open = true;
  return call.runtime.collect(kIterator, std::move(found));
}

// What a container holds, in order, with repeats and with any None in a list. What is unknown may
// be a layer too.
Result<Value> list_parts(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr || layer->contents.is_open) return Unknown{};
  Contents parts;
  for (size_t i = 0; i < layer->contents.names.size(); ++i) {
    const Value& value = layer->contents.values[i];
    const Object* instance = object_of(value, kInstance);
    const bool is_gap =
        value.is<None>() && layer->contents.names[i].find_first_of("0123456789") == 0;
    if (layer_of(value) == nullptr && !value.is<Unknown>() && !is_gap &&
        (instance == nullptr || !instance->parent->has_unknown_ancestor()))
      continue;
    if (call.name() == "named_parts") parts.keys.emplace_back(Text{layer->contents.names[i]});
    parts.values.push_back(value);
  }
  return call.heap().make(call.name() == "named_parts" ? kDict : kList, std::move(parts));
}

}  // namespace tensorspec::check
