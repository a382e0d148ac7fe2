#pragma once

// Learning the axes of a value whose rank is unknown. What is learnt holds wherever it is held.

#include "check/rules/site.h"

namespace tensorspec::check {

// The size of a tensor along an axis that counts from the end, where -1 is the last.
Size size_from_end(const Site& site, const Value& tensor, int64_t axis);

// The value has one axis for each name, which may be empty. Gives the sizes.
Result<std::vector<Value>> close_rank(const Site& site, const Operand& operand,
                                      std::span<const std::string_view> names);

// What `shape` gives for it: any number of sizes, which remember what they are of.
Value open_shape_of(const Site& site, const Value& value);
// Null unless it is such a shape, or the `shape` of an unknown value.
const Value* owner_of_open_shape(const Value& shape);

// An eager tensor with a variable for each unknown size, so that what follows from it can be
// compared.
Value with_variables(const Site& site, const Value& value);

// An unknown value as a tensor, with its shape if that is known.
Value as_open_tensor(const Site& site, const Value& unknown, const Library& library);

}  // namespace tensorspec::check
