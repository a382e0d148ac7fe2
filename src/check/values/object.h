#pragma once

#include <unordered_map>

#include "check/values/value.h"
#include "python/tree.h"

namespace tensorspec::check {

// The part of an object that a program can change.
struct Contents {
  // One for each value: the names of attributes or variables, or a dict's keys.
  std::vector<std::string_view> names;
  std::vector<Value> keys;
  std::vector<Value> values;
  // There may be more than is listed. A sequence's values are then only samples of its items.
  bool is_open = false;
};

struct Object {
  enum class Kind : uint8_t {
    kTuple,
    kList,
    kTensorShape,
    kSet,
    kDict,
    // A list that `next` uses up.
    kIterator,
    // The values of these two are the start, the stop and the step.
    kSlice,
    kRange,
    kScope,
    kModule,
    kClass,
    kInstance,
    // Its values are the parameters' defaults, and then its attributes.
    kFunction,
    // Its values are what to call, and the first argument.
    kMethod,
    // Its values are the class to look past, and the instance.
    kSuper,
  };
  using enum Kind;

  Kind kind;
  // An instance's class; the scope around a scope or a function.
  Object* parent = nullptr;
  std::string_view name;
  // For an instance, the user's call that made it.
  const python::Node* definition = nullptr;
  // A class's order of lookup, itself first.
  std::vector<Object*> lineage;
  // It comes from the checker's own Python, and not from the user's.
  bool is_builtin = false;
  // Only to be changed through Heap::change.
  Contents contents;

  // Items share structure, so these are worked out as a sequence is built.
  uint32_t weight = 1;
  uint32_t depth = 1;
  // When it was made, and when its contents were last saved.
  uint32_t born = 0;
  uint32_t saved = 0;
  // A cache of each name's position, filled by lookups.
  mutable std::unordered_map<std::string_view, size_t> places;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_sequence() const { return kind <= Kind::kTensorShape; }
  [[nodiscard]] bool is_collection() const { return kind <= Kind::kIterator; }
  [[nodiscard]] const Value* find(std::string_view key) const;
  // In a class's lineage, after the class `after` if that is given.
  [[nodiscard]] const Value* inherit(std::string_view key, const Object* after = nullptr) const;
  [[nodiscard]] bool has_unknown_ancestor() const;
};

// Null unless the value is an object of that kind.
Object* object_of(const Value& value, Object::Kind kind);

// Python's `==`; empty if that depends on what we don't know.
std::optional<bool> equals(const Value& a, const Value& b);

}  // namespace tensorspec::check
