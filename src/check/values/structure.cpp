#include "check/values/structure.h"

#include <map>

namespace tensorspec::check {
namespace {

using enum Object::Kind;

constexpr int kDeepest = 16;

// Null for a leaf.
const Object* nest_of(const Value& value) {
  const Object* object = collection_of(value);
  return object != nullptr && (object->is(kTuple) || object->is(kList) || object->is(kDict))
             ? object
             : nullptr;
}

std::vector<size_t> places_in_order(const Contents& contents) {
  std::multimap<std::string_view, size_t> sorted;
  for (const Value& key : contents.keys) sorted.emplace(key.text().value_or(""), sorted.size());
  std::vector<size_t> places;
  places.reserve(contents.values.size());
  for (const auto& [key, place] : sorted) places.push_back(place);
  while (places.size() < contents.values.size()) places.push_back(places.size());
  return places;
}

bool can_enter(Heap& heap, const Object& nest, int depth) {
  heap.spend(nest.contents.values.size());
  return !nest.contents.is_open && depth < kDeepest && !heap.is_exhausted();
}

void add_leaves(Heap& heap, const Value& value, std::vector<Value>& leaves, int depth) {
  const Object* nest = nest_of(value);
  if (nest == nullptr || !can_enter(heap, *nest, depth)) {
    leaves.push_back(nest == nullptr ? value : Value());
    return;
  }
  for (const size_t place : places_in_order(nest->contents))
    add_leaves(heap, nest->contents.values[place], leaves, depth + 1);
}

Result<Value> mapped(Heap& heap, const Value& value, Callback<Result<Value>(const Value&)> change,
                     int depth) {
  const Object* nest = nest_of(value);
  if (nest == nullptr) return change(value);
  if (!can_enter(heap, *nest, depth)) return change(Unknown{});
  Contents contents = nest->contents;
  for (const size_t place : places_in_order(contents))
    contents.values[place] = TRY(mapped(heap, contents.values[place], change, depth + 1));
  return heap.make(nest->kind, std::move(contents), nest->parent);
}

}  // namespace

std::vector<Value> leaves_of(Heap& heap, const Value& structure) {
  std::vector<Value> leaves;
  add_leaves(heap, structure, leaves, 0);
  return leaves;
}

Result<Value> map_leaves(Heap& heap, const Value& structure,
                         Callback<Result<Value>(const Value&)> change) {
  return mapped(heap, structure, change, 0);
}

}  // namespace tensorspec::check
