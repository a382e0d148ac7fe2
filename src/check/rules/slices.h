#pragma once

// Reading an index, for sequences and tensors alike.

#include "check/values/value.h"
#include "ops/index.h"

namespace tensorspec::check {

Result<ops::Slice> read_slice(const Object& written);

// What a slice or an integer takes of `object`, along an axis of that length.
Result<ops::Positions> resolve_positions(SizeTable& sizes, const Operand& object,
                                         const Value& index, const Size& length);

// Empty unless the positions are plain numbers.
template <class T>
std::optional<std::vector<T>> pick(const std::vector<T>& items, const ops::Positions& span) {
  const auto [first, count, step] =
      std::tuple(span.first.value(), span.count.value(), span.step.value());
  if (!first || !count || !step) return std::nullopt;
  std::vector<T> picked;
  picked.reserve(*count);
  for (int64_t i = 0; i < *count; ++i) picked.push_back(items[*first + i * *step]);
  return picked;
}

}  // namespace tensorspec::check
