#include "check/values/refinements.h"

namespace tensorspec::check {
namespace {

// An identity is made odd, and an address is even. 0 is for what can't be refined.
uintptr_t refinement_key(const Value& value) {
  if (const auto* unknown = value.as<Unknown>())
    return unknown->identity == 0 ? 0 : uintptr_t{unknown->identity} * 2 + 1;
  const auto* tensor = value.as<Tensor>();
  return tensor != nullptr && tensor->is_open() ? reinterpret_cast<uintptr_t>(tensor) : 0;
}

}  // namespace

Value Refinements::identified(Value value) {
  if (!value.is<Unknown>() || value.as<Unknown>()->identity != 0) return value;
  Unknown unknown = *value.as<Unknown>();
  unknown.identity = ++identities_;
  return Value(unknown).because(value.cause());
}

Value Refinements::current(Value value) const {
  for (uintptr_t key = 0; !better_.empty() && (key = refinement_key(value)) != 0;) {
    const auto found = better_.find(key);
    if (found == better_.end()) break;
    value = found->second.second;
  }
  return value;
}

void Refinements::add_for_good(const Value& value, const Value& better) {
  const Value old = current(value);
  if (const uintptr_t key = refinement_key(old); key != 0 && key != refinement_key(current(better)))
    better_[key] = {old, better.because(better.is_vague() ? value.cause() : nullptr)};
}

void Refinements::add(const Value& value, const Value& better) {
  trail_.push_back(refinement_key(current(value)));
  add_for_good(value, better);
}

void Refinements::keep(size_t count) {
  for (; trail_.size() > count; trail_.pop_back()) better_.erase(trail_.back());
}

Value another_like(const Value& value) {
  if (refinement_key(value) == 0) return value;
  if (const auto* tensor = value.as<Tensor>()) return Value(*tensor).because(value.cause());
  Unknown unknown = *value.as<Unknown>();
  unknown.identity = 0;
  return Value(unknown).because(value.cause());
}

}  // namespace tensorspec::check
