#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "shape/shape.h"

namespace tensorspec {

// A tensor beside the spec that it should meet.
struct Expectation {
  std::string_view name;
  // Empty when any dtype will do.
  std::optional<DType> wanted_dtype;
  Shape wanted_shape;
  DType dtype;
  Shape shape;
};

struct Binding {
  int64_t size;
  // The tensor that first gave the name a size.
  const Expectation* source;
};

using Bindings = std::map<std::string_view, Binding>;

// The size that each name takes. A name such as "past + 1" must also add up, if the names in it
// have sizes of their own.
Result<Bindings> match_specs(std::span<const Expectation> tensors);

}  // namespace tensorspec
