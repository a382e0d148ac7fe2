#include <algorithm>
#include <functional>

#include "base/text.h"
#include "base/utf8.h"
#include "check/libraries/builtins/library.h"
#include "check/values/numbers.h"

namespace tensorspec::check::builtins {
namespace {

using enum Object::Kind;

}  // namespace

Result<Value> length(const Call& call) {
  const Value& value = call[0].value;
  const Object* object = value.object();
  if (auto own = call.runtime.call_special(value, "__len__", {})) return *std::move(own);
  if (value.is<Unknown>() ||
      (object != nullptr && (object->contents.is_open || object->is(kClass))))
    return Size();
  if (object != nullptr && object->is(kRange)) return length_of_range(call.sizes(), *object);
  if (object != nullptr && object->is_collection())
    return Size(std::ssize(object->contents.values));
  if (value.is<Text>())
    return value.text() ? Size(std::ranges::count_if(*value.text(), std::not_fn(is_continuation)))
                        : Size();
  const auto* tensor = value.as<Tensor>();
  if (tensor != nullptr && tensor->rank() > 0 && !tensor->dims()[0].unknown())
    return call.sizes().to_size(tensor->dims()[0]);
  if (tensor != nullptr &&
      (tensor->library->is_eager || tensor->library->data_library != nullptr) &&
      !tensor->is_scalar())
    return Size();
  return call.invalid(cat(describe(value), " has no known length"));
}

Result<Value> convert(const Call& call) {
  const std::string_view name = call.name();
  const Object::Kind kind = name == "set" ? kSet : name == "tuple" ? kTuple : kList;
  Value made = TRY(call.runtime.collect(
      kind, call.is_given("iterable") ? TRY(call.runtime.items_of(call[0])) : Items{}));
  if (name == "keys_of") made.object()->name = "keys";
  return made;
}

Result<Value> iterate(const Call& call) {
  Operand iterable = call[0];
  if (auto own = call.runtime.call_special(iterable.value, "__iter__", {}))
    iterable.value = TRY(*std::move(own));
  const Object* object = iterable.value.object();
  if (object != nullptr &&
      (object->is(kIterator) ||
       (object->is(kInstance) && object->parent->inherit("__next__") != nullptr)))
    return iterable.value;
  return call.runtime.collect(kIterator, TRY(call.runtime.items_of(iterable)));
}

Result<Value> make_slice(const Call& call) {
  const bool has_start = call.is_given("stop");
  return call.heap().make(kSlice, {.values = {has_start ? call[0].value : None{},
                                              call[has_start ? 1 : 0].value, call["step"].value}});
}

Result<Value> make_range(const Call& call) {
  std::vector<Value> parts = {Size(0), Size(), Size(1)};
  for (size_t i = 0; i < 3; ++i) {
    const Value given = python_scalar(call[i].value);
    if (i > 0 && !call.is_given(i == 1 ? "stop" : "step")) continue;
    if (given.is<Real>() || given.is<None>() || given.is<Text>())
      return call.invalid(
          cat("it takes ints, but ", backticked(call[i].span), " is ", describe(given)),
          given.is<Real>() ? "In Python, / gives a float; use //." : "");
    parts[call.is_given("stop") ? i : 1] = given.integer().value_or(Size());
  }
  if (parts[2].plain_integer() == 0) return call.invalid("its step cannot be 0");
  call.runtime.variables.make_countable(call, *parts[1].integer() - *parts[0].integer());
  for (Value& part : parts) part = call.sizes().resolved(*part.integer());
  return call.heap().make(kRange, {.values = std::move(parts)});
}

Result<Value> zip(const Call& call) {
  const auto is_generator = [](const Operand& each) {
    return each.value.object() != nullptr && each.value.object()->is_generator();
  };
  if (std::ranges::any_of(call.rest(), is_generator))
    return call.runtime.call({call.runtime.own_member("builtins", "_zip_lazily").value_or(Value())},
                             call.rest());
  std::vector<Items> columns;
  Items rows;
  size_t count = call.rest().empty() ? 0 : SIZE_MAX;
  for (const Operand& iterable : call.rest()) {
    columns.push_back(TRY(call.runtime.items_of(iterable)));
    rows.is_open = rows.is_open || columns.back().is_open;
    if (rows.cause == nullptr) rows.cause = columns.back().cause;
    count = std::min(count, columns.back().values.size());
  }
  for (size_t i = 0; i < (rows.is_open ? std::min<size_t>(count, 1) : count); ++i) {
    std::vector<Value> row;
    for (const Items& column : columns) {
      row.push_back(column.values[i]);
      for (size_t other = 1; rows.is_open && other < column.values.size(); ++other)
        row.back() = call.heap().join(row.back(), column.values[other]);
    }
    rows.values.push_back(TRY(call.heap().sequence(kTuple, std::move(row))));
  }
  return call.runtime.collect(kIterator, std::move(rows));
}

Result<Value> next(const Call& call) {
  if (auto own = call.runtime.call_special(call[0].value, "__next__", {})) return *std::move(own);
  Object* iterator = object_of(call[0].value, kIterator);
  if (iterator == nullptr) return Unknown{};
  const auto item = TRY(call.runtime.next_of(*iterator, call["value"].value));
  if (!item && !call.is_given("default"))
    return call.raise("StopIteration", ErrorCode::kRaised,
                      cat(backticked(call[0].span), " has no more items."));
  if (!item) return call["default"].value;
  return iterator->contents.is_open && call.is_given("default")
             ? call.heap().join(*item, call["default"].value, iterator->contents.cause)
             : *item;
}

Result<Value> reversed(const Call& call) {
  Items items = TRY(call.runtime.items_of(call[0]));
  std::ranges::reverse(items.values);
  return call.runtime.collect(kIterator, std::move(items));
}

Result<Value> append(const Call& call) {
  if (Object* list = object_of(call[0].value, kList)) call.heap().append(*list, call["item"].value);
  return None{};
}

Result<Value> insert(const Call& call) {
  Object* list = object_of(call[0].value, kList);
  if (list == nullptr) return None{};
  const auto index = call["index"].value.plain_integer();
  const auto size = std::ssize(list->contents.values);
  Contents& contents = call.heap().change(*list);
  contents.is_open = contents.is_open || !index;
  call.heap().append(*list, call["item"].value);
  if (contents.is_open) return None{};
  call.heap().spend(size / 4);
  const auto place =
      contents.values.begin() + std::clamp<int64_t>(*index < 0 ? *index + size : *index, 0, size);
  std::rotate(place, contents.values.end() - 1, contents.values.end());
  return None{};
}

// Gives a collection the contents of another.
Result<Value> refill(const Call& call) {
  Object* collection = call[0].value.object();
  const Object* other = call[1].value.object();
  if (other == nullptr) call.heap().forget(call[0].value, call[1].value.cause());
  if (collection != nullptr && other != nullptr && collection->kind == other->kind)
    call.heap().refill(*collection, other->contents);
  return None{};
}

Result<Value> clear(const Call& call) {
  Object* collection = call[0].value.object();
  if (collection != nullptr && collection->is_collection()) call.heap().refill(*collection, {});
  return None{};
}

}  // namespace tensorspec::check::builtins
