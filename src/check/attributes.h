#pragma once

#include <string_view>

#include "check/site.h"

namespace tensorspec::check {

// `tf.nn`, `tf.float32`, `x.shape`, `x.shape.rank`, …
Result<Value> attribute_of(const Site& site, const Operand& object, std::string_view name);

// The error for using a library other than TensorFlow.
Failure foreign_module(std::string_view path, std::string_view member);

}  // namespace tensorspec::check
