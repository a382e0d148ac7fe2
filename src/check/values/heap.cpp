#include "check/values/heap.h"

#include <algorithm>
#include <unordered_set>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

using enum Object::Kind;

// In steps. Objects are never freed, so this also bounds memory.
constexpr size_t kCostOfAnObject = 12;

}  // namespace

Heap::Moment::Moment(Heap& heap)
    : heap_(&heap), time_(++heap.time_), position_(heap.journal_.size()) {
  ++heap.moments_held_;
}

Heap::Moment::~Moment() {
  if (heap_ != nullptr && --heap_->moments_held_ == 0) heap_->journal_.clear();
}

Object* Heap::make(Object::Kind kind, Contents contents, Object* parent) {
  spend(kCostOfAnObject + 2 * contents.values.size());
  Object& object = objects_.emplace_back(kind, parent);
  object.contents = std::move(contents);
  object.born = object.saved = time_;
  return &object;
}

Result<Value> Heap::sequence(Object::Kind kind, std::vector<Value> items) {
  size_t weight = 1;
  uint32_t depth = 1;
  for (const Value& item : items) {
    const Object* inner = item.object();
    weight += inner == nullptr ? 1 : inner->weight;
    if (inner != nullptr && inner->is_sequence()) depth = std::max(depth, inner->depth + 1);
    if (weight > kMaxItems || depth > kMaxNesting)
      return fail(ErrorCode::kLimitExceeded, cat("This list is over the limit of ", kMaxItems,
                                                 " items or ", kMaxNesting, " levels."));
  }
  Object* object = make(kind, {.values = std::move(items)});
  object->weight = weight;
  object->depth = depth;
  return object;
}

Value Heap::open_sequence(Object::Kind kind, std::vector<Value> samples, const Loss* cause) {
  if (samples.empty()) samples.emplace_back();
  return make(kind, {.values = std::move(samples), .is_open = true, .cause = cause});
}

Value Heap::text(std::string text) {
  spend(1 + text.size() / 8);
  return text.size() > kMaxTextLength ? kSomeText : Text{texts_.emplace_back(std::move(text))};
}

Contents& Heap::change(Object& object) {
  if (moments_held_ > 0 && object.saved != time_) {
    spend(4 + object.contents.values.size());
    journal_.push_back({&object, object.contents});
  }
  object.saved = time_;
  return object.contents;
}

void Heap::set(Object& object, std::string_view name, Value value) {
  Contents& contents = change(object);
  if (const Value* old = object.find(name)) {
    contents.values[old - contents.values.data()] = std::move(value);
  } else {
    contents.names.push_back(name);
    contents.values.push_back(std::move(value));
  }
}

[[gnu::noinline]] void Heap::refill(Object& object, Contents contents) {
  change(object) = std::move(contents);
  object.places.clear();
}

[[clang::minsize]] std::vector<Object*> Heap::layers() {
  std::vector<Object*> found;
  for (Object& object : objects_) {
    if (object.is_layer()) found.push_back(&object);
  }
  return found;
}

void Heap::erase(Object& object, size_t index) {
  Contents& contents = change(object);
  const auto drop = [&](auto& list) {
    if (index < list.size()) list.erase(list.begin() + static_cast<ptrdiff_t>(index));
  };
  spend((contents.values.size() - index) / 4);
  drop(contents.names);
  drop(contents.keys);
  drop(contents.values);
  object.places.clear();
}

void Heap::append(Object& list, const Value& item) {
  Contents& contents = change(list);
  spend(1);
  contents.values.push_back(item);
  cause_of_join_ = contents.cause;
  if (contents.is_open) contents.values = samples_of(contents, {});
}

void Heap::replace(const Value& tensor, const Value& changed) {
  const Value old = tensor;  // NOLINT(performance-unnecessary-copy-initialization): it may be held.
  const bool may_be_refined = !refinements.empty();
  replace_each([&](const Value& held) {
    const bool is_it = held.as<Tensor>() == old.as<Tensor>() ||
                       (may_be_refined && held.is_vague() &&
                        refinements.current(held).as<Tensor>() == old.as<Tensor>());
    return is_it ? &changed : nullptr;
  });
}

void Heap::replace_each(Callback<const Value*(const Value&)> change) {
  size_t scanned = 0;
  for (Object& object : objects_) {
    scanned += 1 + object.contents.values.size();
    for (size_t i = 0; i < object.contents.values.size(); ++i) {
      const Value& held = object.contents.values[i];
      const Value* changed = held.is<Tensor>() || held.is<Unknown>() ? change(held) : nullptr;
      if (changed != nullptr) this->change(object).values[i] = *changed;
    }
  }
  spend(scanned / 32);
}

void Heap::forget_devices(const Value& value) {
  std::unordered_set<const Object*> seen;
  for (std::vector<const Value*> pending = {&value}; !pending.empty();) {
    const Value& each = *pending.back();
    pending.pop_back();
    if (const auto* tensor = each.as<Tensor>()) {
      tensor->device = {};
      tensor->needs_gradient = false;
    }
    const Object* holder = each.object();
    if (holder == nullptr || !(holder->is(kInstance) || holder->is_collection()) ||
        !seen.insert(holder).second)
      continue;
    spend(1 + holder->contents.values.size() / 8);
    for (const Value& held : holder->contents.values) pending.push_back(&held);
  }
}

Value Heap::overwrite(const Value& tensor) {
  Tensor changed = *tensor.as<Tensor>();
  if (!changed.contents && !changed.real && !changed.classes) return tensor;
  changed.contents.reset();
  changed.real.reset();
  changed.classes.reset();
  Value result = std::move(changed);
  replace(tensor, result);
  return result;
}

void Heap::wipe(Object& object, const Loss* cause) {
  const bool has_samples = !object.is(kDict) && !object.is(kInstance);
  refill(object, {.values = std::vector(has_samples ? 1 : 0, Value().because(cause)),
                  .is_open = true,
                  .cause = cause});
}

void Heap::expose(Object& layer, int depth) {
  has_exposed_layers_ = true;
  if (depth > kMaxNesting || std::exchange(layer.is_exposed, true)) return;
  spend(layer.contents.values.size());
  for (const Value& each : layer.contents.values) {
    if (each.object() != nullptr && each.object()->is_layer()) expose(*each.object(), depth + 1);
  }
}

void Heap::forget(const Value& value, const Loss* cause, int depth) {
  if (value.is<Tensor>() && value.as<Tensor>()->is_variable)
    value.as<Tensor>()->needs_gradient = false;
  if (const auto* tensor = value.as<Tensor>();
      tensor != nullptr && tensor->library->is_eager && tensor->rank() > 0)
    overwrite(value);
  Object* object = value.is<Unknown>() ? value.as<Unknown>()->choices : value.object();
  if (object == nullptr || depth > kMaxNesting || is_exhausted()) return;
  if (object->is_layer()) {
    forget_devices(object);
    return expose(*object, depth);
  }
  if (object->is(kInstance) && object->parent->inherit("__is_immutable__") != nullptr) return;
  const bool is_mutable = object->is(kList) || object->is(kSet) || object->is(kDict) ||
                          object->is(kIterator) || object->is(kInstance);
  if (!is_mutable && !object->is(kTuple) && !object->is(kMethod)) return;
  const std::vector<Value> held = object->contents.values;
  spend(held.size());
  if (is_mutable) wipe(*object, cause);
  for (const Value& each : held) forget(each, cause, depth + 1);
}

std::vector<Heap::Saved> Heap::state_at(const Moment& moment) {
  std::vector<Saved> state;
  std::unordered_set<const Object*> seen;
  spend((journal_.size() - moment.position_) / 4);
  for (const Saved& saved : std::span(journal_).subspan(moment.position_)) {
    if (saved.object->born >= moment.time_ || !seen.insert(saved.object).second) continue;
    spend(saved.contents.values.size());
    state.push_back(saved);
  }
  return state;
}

void Heap::go_back(const Moment& moment) {
  for (auto& [object, contents] : state_at(moment)) refill(*object, std::move(contents));
}

bool Heap::merge(const Moment& moment, const Loss* cause) {
  cause_of_join_ = cause;
  has_lost_ = false;
  joined_weights_.clear();
  for (const auto& [object, then] : state_at(moment))
    refill(*object, join_contents(object->kind, then, object->contents));
  return has_lost_;
}

}  // namespace tensorspec::check
