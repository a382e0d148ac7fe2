#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/open_ranks.h"
#include "check/rules/registry.h"
#include "check/rules/slices.h"

namespace tensorspec::check {
namespace {

Failure cannot(std::string_view what, const Operand& owner) {
  return fail(
      ErrorCode::kInvalidArgument,
      cat(backticked(owner.span), " is ", describe(owner.value), ", which cannot be ", what, "."));
}

// As keys, traced tensors are equal only to themselves.
std::optional<bool> is_same_key(const Value& a, const Value& b) {
  const auto* tensor = a.as<Tensor>();
  if (tensor == nullptr || tensor->library->is_eager || !b.is<Tensor>()) return equals(a, b);
  return tensor == b.as<Tensor>();
}

}  // namespace

std::optional<size_t> Interpreter::find_key(const Object& collection, const Value& key) {
  const auto& keys =
      collection.is(Object::kDict) ? collection.contents.keys : collection.contents.values;
  const bool is_listed = !collection.contents.is_open || collection.contents.optional_keys;
  if (const auto at = key.text() && collection.is(Object::kDict)
                          ? collection.place_of_text(*key.text())
                          : std::nullopt)
    return is_listed || *at < keys.size() ? at : std::nullopt;
  bool is_sure = is_listed && is_same_key(key, key) == true;
  heap.spend(keys.size() / 4);
  for (size_t at = 0; at < keys.size() && !heap.is_exhausted(); ++at) {
    const auto is_it = is_same_key(keys[at], key);
    if (is_it == true) return at;
    is_sure = is_sure && is_it.has_value();
  }
  return is_sure ? std::optional(keys.size()) : std::nullopt;
}

Result<Value> Interpreter::get_item(const Operand& owner, const Operand& index) {
  const Value& value = owner.value;
  if (guesses_ != nullptr && guesses_->has(value)) {
    Value part = guesses_->item(value, index.value);
    if (!part.is<Unknown>() || part.as<Unknown>()->identity != value.as<Unknown>()->identity)
      return part;
    const Value whole = guessed(
        value, object_of(index.value, Object::kTuple) != nullptr ? Use::kTensor : Use::kItems);
    if (!whole.is<Unknown>()) return get_item({whole, owner.span}, index);
  }
  if (auto each = for_each_choice(owner, [&](const Operand& one) { return get_item(one, index); }))
    return *std::move(each);
  if (const auto* unknown = value.as<Unknown>()) return Unknown{unknown->path};
  if (value.is<Tensor>())
    return run_rule(std::array{owner, Operand{plain(index.value), index.span}},
                    [&](Operands x) { return rules_of(x[0].value).subscript(site(), x[0], x[1]); });
  const Value* measured = owner_of_open_shape(value);
  if (const auto axis = index.value.plain_integer();
      measured != nullptr && measured->is<Tensor>() && axis && *axis < 0)
    return size_from_end(site(), *measured, *axis);
  if (auto result = call_special(value, "__getitem__", {&index, 1})) return *std::move(result);
  // `Generic[T]` and `list[int]` are still those types. We model some types as functions.
  const Object* function = object_of(value, Object::kFunction);
  if (value.builtin() != nullptr || value.is<DType>() ||
      object_of(value, Object::kClass) != nullptr ||
      (function != nullptr && function->is_modelled()))
    return value;
  Object* object = value.object();
  if (object != nullptr && object->is(Object::kInstance) && object->parent->has_unknown_ancestor())
    return Unknown{};
  if (object != nullptr && object->is(Object::kDict)) {
    const auto place = find_key(*object, index.value);
    const std::vector<Value>& all = object->contents.values;
    if (!place && !object->contents.is_open && !all.empty() &&
        !std::ranges::contains(all, nullptr, &Value::object))
      return heap.one_of(all, index.value.cause());
    if (!place) return Unknown{};
    if (*place < object->contents.keys.size()) return object->contents.values[*place];
    return raise(
        "KeyError", ErrorCode::kInvalidArgument,
        cat(backticked(owner.span), " has no key ",
            index.value.text() ? quoted(*index.value.text()) : backticked(index.span), "."),
        {});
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
  const Loss* cause = cause_among(std::array{index, owner});
  if (is_slice) {
    Value part = TRY(collect(object->is(Object::kRange) ? Object::kList : object->kind,
                             {picked.value_or(items), !picked, cause}));
    if (object->is(Object::kShape)) part.object()->parent = object->parent;
    return part;
  }
  Value any = items.empty() || index.value.is<Unknown>() ? Value() : items[0];
  for (const Value& item : items) any = heap.join(any, item, cause);
  return any;
}

void Interpreter::set_entry(Object& dict, const Value& key, const Value& value) {
  const auto place = find_key(dict, key);
  Contents& contents = heap.change(dict);
  if (place && *place < contents.keys.size()) {
    contents.values[*place] = value;
    if (contents.optional_keys)
      std::erase_if(*contents.optional_keys,
                    [&](const Value& each) { return equals(each, key) == true; });
  } else if (is_same_key(key, key) == true) {
    contents.keys.push_back(key);
    contents.values.push_back(value);
  } else {
    contents.is_open = true;
    contents.optional_keys.reset();
    if (contents.cause == nullptr && key.is_vague()) contents.cause = key.cause();
    for (Value& each : contents.values) each = heap.join(each, value, contents.cause);
  }
}

Status Interpreter::replace_slice(const Operand& list, const Value& slice,
                                  std::optional<Items> items) {
  Object& object = *list.value.object();
  const auto size = std::ssize(object.contents.values);
  const ops::Positions positions = TRY(resolve_positions(report.sizes, list, slice, size));
  const auto [first, count, step] =
      std::tuple(positions.first.value(), positions.count.value(), positions.step.value());
  if (!first || !count || !step || (items && items->is_open)) {
    heap.forget(list.value, items && items->cause != nullptr
                                ? items->cause
                                : cause_among(std::array{Operand{slice}}));
    return {};
  }
  if (items && *step != 1 && std::ssize(items->values) != *count)
    return raise("ValueError", ErrorCode::kInvalidArgument,
                 cat("This slice has ", count_of(*count, "item"), ", but is given ",
                     items->values.size(), "."),
                 {});
  std::vector<Value>& values = heap.change(object).values;
  heap.spend(size / 4);
  if (*step == 1) {
    const auto start = values.begin() + std::clamp<int64_t>(*first, 0, size);
    const auto gap = values.erase(start, start + *count);
    if (items) values.insert(gap, items->values.begin(), items->values.end());
    return {};
  }
  for (int64_t i = 0; i < *count; ++i) {
    // Deleting from the end leaves the earlier places as they are.
    const int64_t nth = *step > 0 ? *count - 1 - i : i;
    if (items) values[*first + nth * *step] = items->values[nth];
    if (!items) heap.erase(object, *first + nth * *step);
  }
  return {};
}

Status Interpreter::set_item(const Operand& owner, const Operand& index, const Operand& source) {
  const Value& value = source.value;
  if (owner.value.is<Tensor>())
    return run_rule(std::array{owner, index, source},
                    [&](Operands x) -> Result<Value> {
                      TRY(rules_of(x[0].value).assign_item(site(), x[0], x[1], x[2]));
                      return None{};
                    })
        .transform([](const Value&) {});
  auto result = for_each_choice(owner, [&](const Operand& one) {
    return set_item(one, index, source).transform([] { return Value(None{}); });
  });
  if (!result) result = call_special(owner.value, "__setitem__", std::array{index, source});
  if (result) return result->transform([](const Value&) {});
  Object* object = owner.value.object();
  const Loss* cause = cause_among(std::array{owner, index});
  if (owner.value.is<Unknown>() || (object != nullptr && object->is(Object::kInstance))) {
    heap.forget(value, cause);
    return {};
  }
  if (object == nullptr || !(object->is(Object::kDict) || object->is(Object::kList)))
    return cannot("changed", owner);
  if (object->is(Object::kDict)) {
    set_entry(*object, index.value, value);
    return {};
  }
  if (object_of(index.value, Object::kSlice) != nullptr && !object->contents.is_open)
    return replace_slice(owner, index.value, TRY(items_of(source)));
  if (plain(index.value).object() != nullptr || index.value.is<Unknown>()) {
    heap.forget(object, cause);
    return {};
  }
  const auto place = object->contents.is_open
                         ? std::nullopt
                         : TRY(resolve_positions(report.sizes, owner, index.value,
                                                 std::ssize(object->contents.values)))
                               .first.value();
  std::vector<Value>& items = heap.change(*object).values;
  if (place)
    items[*place] = value;
  else
    for (Value& item : items) item = heap.join(item, value, cause);
  return {};
}

Status Interpreter::delete_item(const Operand& owner, const Operand& index) {
  if (auto result = call_special(owner.value, "__delitem__", {&index, 1}))
    return result->transform([](const Value&) {});
  Object* object = owner.value.object();
  if (object == nullptr) return {};
  if (object->is(Object::kList) && !object->contents.is_open &&
      object_of(index.value, Object::kSlice) != nullptr)
    return replace_slice(owner, index.value, std::nullopt);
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
    heap.forget(object, cause_among(std::array{owner, index}));
  }
  return {};
}

}  // namespace tensorspec::check
