#pragma once

#include <unordered_map>

#include "check/values/value.h"
#include "python/file.h"

namespace tensorspec::check {

using python::Node;
using python::Nodes;
using python::Origin;

// The part of an object that a program can change.
struct Contents {
  // One for each value: the names of attributes or variables, or a dict's keys.
  std::vector<std::string_view> names;
  // The `shape` of a value whose rank is unknown has that value here.
  std::vector<Value> keys;
  std::vector<Value> values;
  // There may be more than is listed. A sequence's values are then only samples of its items.
  bool is_open = false;
  // For an open dict that surely has no other keys: those of its keys that it may lack. For an
  // instance, the names of the tensors and layers that it may lack.
  std::optional<std::vector<Value>> optional_keys;
  // Why it is open.
  const Loss* cause = nullptr;

  // For an instance. False if the name was optional already.
  bool make_optional(std::string_view name);
};

struct Object {
  enum class Kind : uint8_t {
    kTuple,
    kList,
    // A library's own type for shapes, which equals both a list and a tuple.
    kShape,
    kSet,
    kDict,
    // A list that `next` uses up. A generator may add more to it.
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
  // The class of an instance, a shape or a named tuple; the scope around a scope, a class or a
  // function; the scope of the generator that fills an iterator.
  Object* parent = nullptr;
  std::string_view name;
  // For an instance, the user's call that made it.
  const Node* definition = nullptr;
  // A class's order of lookup, itself first.
  std::vector<Object*> lineage;
  Object* metaclass = nullptr;
  // Of the code that defines a module, a scope, a class or a function.
  Origin origin = Origin::kProject;
  // It is a layer that unknown code has had, and may have given more attributes.
  bool is_exposed = false;
  // It is a class with a `__getattribute__`.
  bool intercepts_attributes = false;
  // Only to be changed through Heap::change.
  Contents contents;

  // Items share structure, so these are worked out as a sequence is built.
  uint32_t weight = 1;
  uint32_t depth = 1;
  // When it was made, and when its contents were last saved.
  uint32_t born = 0;
  uint32_t saved = 0;
  // A cache of the position of each name or key, filled by lookups.
  mutable std::unordered_map<std::string_view, size_t> places;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_sequence() const { return kind <= Kind::kShape; }
  [[nodiscard]] bool is_collection() const { return kind <= Kind::kIterator; }
  [[nodiscard]] bool is_generator() const { return is(kIterator) && parent != nullptr; }
  [[nodiscard]] bool is_modelled() const { return origin == Origin::kModel; }
  [[nodiscard]] bool is_in_project() const { return origin == Origin::kProject; }
  // For a class whose instances are layers, the method that says what one does; otherwise empty.
  [[nodiscard]] std::string_view main_method() const;
  [[nodiscard]] bool is_layer() const { return is(kInstance) && !parent->main_method().empty(); }
  [[nodiscard]] const Value* find(std::string_view key) const;
  // For a large dict of strings: the key's position, or else the number of keys. Otherwise empty.
  [[nodiscard]] std::optional<size_t> place_of_text(std::string_view key) const;
  // In a class's lineage, after the class `after` if that is given.
  [[nodiscard]] const Value* inherit(std::string_view key, const Object* after = nullptr) const;
  [[nodiscard]] bool has_unknown_ancestor() const;
};

// Null unless the value is an object of that kind.
Object* object_of(const Value& value, Object::Kind kind);

// The one that defines a function or a class.
const Object& module_of(const Object& function);

// The object, or the collection that it keeps if it is a `deque` or a subclass of `dict`.
const Object* collection_of(const Value& value);

bool is_empty_collection(const Value& value);

// How a value that is no tensor may have come to stand for one. It may be empty.
std::string_view advice_on_non_tensor(const Value& value);

// Python's `==`; empty if that depends on what we don't know.
std::optional<bool> equals(const Value& a, const Value& b);

}  // namespace tensorspec::check
