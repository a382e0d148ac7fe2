#pragma once

// Nests of lists, tuples and dicts, in which libraries pass tensors around.

#include "base/callback.h"
#include "check/values/heap.h"

namespace tensorspec::check {

// In order, and a dict's by its sorted keys. A collection that is not all known is one unknown
// leaf.
std::vector<Value> leaves_of(Heap& heap, const Value& structure);

// The same nest, with each leaf changed. They are visited in the order of `leaves_of`.
Result<Value> map_leaves(Heap& heap, const Value& structure,
                         Callback<Result<Value>(const Value& leaf)> change);

}  // namespace tensorspec::check
