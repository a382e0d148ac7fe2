#pragma once

// TensorFlow's type constructors, as changes to the type of an op's first output. Each sets the id
// and appends to whatever arguments are there. NoOp and NoOutputs change nothing.

#include <string_view>

#include "fulltype/full_type.h"

namespace tensorspec {

FullType variable(std::string_view name);

// id
void nullary(FullType& output, TypeId id);
// id[VAR(name)]
void unary(FullType& output, TypeId id, std::string_view name);
// id[ANY]
void unary_generic(FullType& output, TypeId id);
// id[TENSOR[element]]
void unary_tensor_container(FullType& output, TypeId id, FullType element);
// id[FOR_EACH[PRODUCT, TENSOR[VAR(name)], VAR(name)]]
void variadic_tensor_container(FullType& output, TypeId id, std::string_view name);

}  // namespace tensorspec
