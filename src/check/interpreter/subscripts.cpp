#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/library.h"
#include "check/slices.h"

namespace tensorspec::check {
namespace {

Failure cannot(std::string_view what, const Operand& owner) {
  return fail(
      ErrorCode::kInvalidArgument,
      cat(backticked(owner.span), " is ", describe(owner.value), ", which cannot be ", what, "."));
}

// As keys, TensorFlow 1's placeholders are equal only to themselves.
std::optional<bool> is_same_key(const Value& a, const Value& b) {
  const auto* tensor = a.as<Tensor>();
  if (tensor == nullptr || !is_tensorflows(tensor->library) || !b.is<Tensor>()) return equals(a, b);
  return tensor == b.as<Tensor>();
}

}  // namespace

std::optional<size_t> Interpreter::find_key(const Object& collection, const Value& key) {
  const auto& keys =
      collection.is(Object::kDict) ? collection.contents.keys : collection.contents.values;
  bool is_certain = !collection.contents.is_open && is_same_key(key, key) == true;
  heap.spend(keys.size() / 4);
  for (size_t at = 0; at < keys.size() && !heap.is_exhausted(); ++at) {
    const auto is_it = is_same_key(keys[at], key);
    if (is_it == true) return at;
    is_certain = is_certain && is_it.has_value();
  }
  return is_certain ? std::optional(keys.size()) : std::nullopt;
}

Result<Value> Interpreter::get_item(const Operand& owner, const Operand& index) {
  const Value& value = owner.value;
  // `Generic[T]` and `list[int]` are still those types.
  if (const auto* unknown = value.as<Unknown>()) return Unknown{unknown->path};
  if (value.builtin() != nullptr || object_of(value, Object::kClass) != nullptr) return value;
  if (value.is<Tensor>()) return rules_of(value).subscript(site(), owner, index);
  if (auto result = call_special(value, "__getitem__", {&index, 1})) return *std::move(result);
  Object* object = value.object();
  if (object != nullptr && object->is(Object::kInstance) && object->parent->has_unknown_ancestor())
    return Unknown{};
  if (object != nullptr && object->is(Object::kDict)) {
    const auto place = find_key(*object, index.value);
    if (!place) return Unknown{};
    if (*place < object->contents.keys.size()) return object->contents.values[*place];
    return raise(
        "KeyError", ErrorCode::kInvalidArgument,
        cat(backticked(owner.span), " has no key ",
            index.value.text() ? quoted(*index.value.text()) : backticked(index.span), "."));
  }
  if (!value.is<Text>() &&
      (object == nullptr || !(object->is_sequence() || object->is(Object::kRange))))
    return cannot("indexed", owner);

  const Items listed = value.items() != nullptr ? Items{} : TRY(items_of(owner));
  const std::vector<Value>& items = value.items() != nullptr ? *value.items() : listed.values;
  const auto positions = resolve_positions(report.sizes, owner, index.value,
                                           listed.is_open ? Size() : Size(std::ssize(items)));
  if (!positions)
    return raise(positions.error().code == ErrorCode::kShapeMismatch ? "IndexError" : "TypeError",
                 positions.error().code, positions.error().message, positions.error().help);
  auto picked =
      listed.is_open || index.value.is<Unknown>() ? std::nullopt : pick(items, *positions);
  const bool is_slice = object_of(index.value, Object::kSlice) != nullptr;
  if (!is_slice && picked) return picked->front();
  if (value.is<Text>())
    return picked ? heap.text(join(*picked, "",
                                   [](const Value& each) { return each.text().value_or(""); }))
                  : kSomeText;
  if (is_slice)
    return collect(object->is(Object::kRange) ? Object::kList : object->kind,
                   {picked.value_or(items), !picked});
  Value any = items.empty() || index.value.is<Unknown>() ? Value() : items[0];
  for (const Value& item : items) any = heap.join(any, item);
  return any;
}

Status Interpreter::set_item(const Operand& owner, const Operand& index, const Operand& source) {
  const Value& value = source.value;
  if (owner.value.is<Tensor>())
    return rules_of(owner.value).assign_item(site(), owner, index, source);
  if (auto result = call_special(owner.value, "__setitem__", std::array{index, source}))
    return result->transform([](const Value&) {});
  Object* object = owner.value.object();
  if (owner.value.is<Unknown>() || (object != nullptr && object->is(Object::kInstance))) {
    heap.forget(value);
    return {};
  }
  if (object == nullptr || !(object->is(Object::kDict) || object->is(Object::kList)))
    return cannot("changed", owner);
  if (object->is(Object::kDict)) {
    const auto place = find_key(*object, index.value);
    Contents& contents = heap.change(*object);
    if (place && *place < contents.keys.size()) {
      contents.values[*place] = value;
    } else if (is_same_key(index.value, index.value) == true) {
      contents.keys.push_back(index.value);
      contents.values.push_back(value);
    } else {
      contents.is_open = true;
      for (Value& each : contents.values) each = heap.join(each, value);
    }
    return {};
  }
  if (index.value.object() != nullptr || index.value.is<Unknown>() || object->contents.is_open) {
    heap.forget(object);
    return {};
  }
  const auto place =
      TRY(resolve_positions(report.sizes, owner, index.value, std::ssize(object->contents.values)))
          .first.value();
  std::vector<Value>& items = heap.change(*object).values;
  if (place)
    items[*place] = value;
  else
    for (Value& item : items) item = heap.join(item, value);
  return {};
}

Status Interpreter::delete_item(const Operand& owner, const Operand& index) {
  if (auto result = call_special(owner.value, "__delitem__", {&index, 1}))
    return result->transform([](const Value&) {});
  Object* object = owner.value.object();
  if (object == nullptr) return {};
  TRY(get_item(owner, index));
  const auto size = std::ssize(object->contents.values);
  const auto written = object->is(Object::kList) && !object->contents.is_open
                           ? index.value.plain_integer()
                           : std::nullopt;
  const auto place =
      object->is(Object::kDict)
          ? find_key(*object, index.value)
          : written.transform([&](int64_t at) { return static_cast<size_t>((at + size) % size); });
  if (place) {
    heap.erase(*object, *place);
  } else {
    heap.forget(object);
  }
  return {};
}

}  // namespace tensorspec::check
