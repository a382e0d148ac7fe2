#include "check/values/object.h"

#include <algorithm>

#include "base/limits.h"
#include "check/values/numbers.h"

namespace tensorspec::check {
namespace {

// Up to here, a search is quicker than a table.
constexpr size_t kFewNames = 24;

// A list may hold itself, so a comparison gives up after so many items.
std::optional<bool> equals(const Value& left, const Value& right, int& budget);

// Our models leave out `__eq__`, bar those that say that they compare by identity.
bool may_define_equality(const Object* object) {
  if (object == nullptr || !object->is(Object::kInstance)) return false;
  const Object& type = *object->parent;
  if (type.inherit("__compares_by_identity__") != nullptr) return false;
  return type.inherit("__eq__") != nullptr || type.inherit("__dataclass_fields__") != nullptr ||
         type.has_unknown_ancestor() || std::ranges::any_of(type.lineage, &Object::is_modelled);
}

std::optional<bool> equal_objects(const Object& a, const Object& b, int& budget) {
  using enum Object::Kind;
  if (&a == &b) return true;
  if (a.is(kInstance) || b.is(kInstance))
    return may_define_equality(&a) || may_define_equality(&b) ? std::nullopt : std::optional(false);
  if (a.kind < kScope && (a.contents.is_open || b.contents.is_open)) return std::nullopt;
  if (a.kind == b.kind && (a.is(kDict) || a.is(kSet)) &&
      (a.contents.values.empty() || a.contents.values.size() != b.contents.values.size()))
    return a.contents.values.size() == b.contents.values.size();
  if (!a.is_sequence() || !b.is_sequence())
    return a.kind == b.kind && a.kind < kScope ? std::nullopt : std::optional(false);
  const bool is_comparable = a.kind == b.kind || a.is(kShape) || b.is(kShape);
  if (!is_comparable || a.contents.values.size() != b.contents.values.size()) return false;
  std::optional<bool> all = true;
  for (size_t i = 0; i < a.contents.values.size(); ++i) {
    const auto each = equals(a.contents.values[i], b.contents.values[i], budget);
    if (each == false || budget < 0) return each;
    if (!each) all.reset();
  }
  return all;
}

std::optional<bool> equals(const Value& left, const Value& right, int& budget) {
  const Value& a = plain(left);
  const Value& b = plain(right);
  const auto is_opaque = [](const Value& x) { return x.is<Unknown>() || x.is<Tensor>(); };
  if (--budget < 0 || a.is<Unknown>() || b.is<Unknown>()) return std::nullopt;
  if (a.is<None>() || b.is<None>()) return a.has_type_of(b);
  if (is_opaque(a) || is_opaque(b)) return std::nullopt;
  if (is_number(a) && is_number(b)) return equal_numbers(a, b);
  if (a.is<DType>() && b.text())
    return find_by_name(*b.text()).transform(
        [&](DataType type) { return type.base == *a.as<DType>(); });
  const bool may_define_it = may_define_equality(a.object()) || may_define_equality(b.object()) ||
                             a.is<DType>() || b.is<DType>();
  if (!a.has_type_of(b)) return may_define_it ? std::nullopt : std::optional(false);
  if (a.is<Text>())
    return a.text() && b.text() ? std::optional(a.text() == b.text()) : std::nullopt;
  if (a.is<DType>()) return *a.as<DType>() == *b.as<DType>();
  return a.object() != nullptr ? equal_objects(*a.object(), *b.object(), budget)
                               : a.builtin() == b.builtin();
}

}  // namespace

[[clang::minsize]] bool Contents::make_optional(std::string_view name) {
  if (!optional_keys) optional_keys.emplace();
  if (std::ranges::contains(*optional_keys, name, &Value::text)) return false;
  optional_keys->emplace_back(Text{name});
  return true;
}

[[clang::minsize]] std::optional<size_t> Object::place_of_text(std::string_view key) const {
  const auto& keys = contents.keys;
  if (keys.size() <= kFewNames) return std::nullopt;
  for (size_t at = places.size(); at < keys.size(); ++at) {
    if (!keys[at].text()) return std::nullopt;
    places[*keys[at].text()] = at;
  }
  const auto found = places.find(key);
  return found == places.end() ? keys.size() : found->second;
}

const Value* Object::find(std::string_view key) const {
  const auto& names = contents.names;
  if (names.size() <= kFewNames) {
    // The last letter settles most comparisons, without a call.
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
      return name.size() == key.size() &&
             (key.empty() || (name.back() == key.back() && name == key));
    });
    return found == names.end() ? nullptr : &contents.values[found - names.begin()];
  }
  for (size_t at = places.size(); at < names.size(); ++at) places[names[at]] = at;
  const auto found = places.find(key);
  return found == places.end() ? nullptr : &contents.values[found->second];
}

const Value* Object::inherit(std::string_view key, const Object* after) const {
  for (const Object* type : lineage) {
    if (const Value* found = after == nullptr ? type->find(key) : nullptr) return found;
    if (type == after) after = nullptr;
  }
  return nullptr;
}

std::string_view Object::main_method() const {
  const Value* name = inherit("_main_method");
  return name == nullptr ? "" : name->text().value_or("");
}

bool Object::has_unknown_ancestor() const {
  return std::ranges::any_of(lineage, [](const Object* type) { return type->contents.is_open; });
}

Object* object_of(const Value& value, Object::Kind kind) {
  return value.object() != nullptr && value.object()->is(kind) ? value.object() : nullptr;
}

const Object& module_of(const Object& function) {
  const Object* scope = &function;
  while (scope->parent != nullptr) scope = scope->parent;
  return *scope;
}

const Object* collection_of(const Value& value) {
  const Object* instance = object_of(value, Object::kInstance);
  const Value* kept = instance == nullptr ? nullptr : instance->find("__entries__");
  return (kept == nullptr ? value : *kept).object();
}

std::string_view advice_on_non_tensor(const Value& value) {
  if (value.is<Text>()) return "Unpacking a dict, such as a model's output, gives its keys.";
  const Object* instance = object_of(value, Object::kInstance);
  const Value* advice = instance == nullptr ? nullptr : instance->parent->inherit("__advice__");
  return advice == nullptr ? "" : advice->text().value_or("");
}

bool is_empty_collection(const Value& value) {
  const Object* object = value.object();
  return object != nullptr && object->is_collection() && object->contents.values.empty();
}

std::optional<bool> equals(const Value& a, const Value& b) {
  int budget = 10 * kMaxNesting;
  return equals(a, b, budget);
}

}  // namespace tensorspec::check
