#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "notation/formula.h"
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
  // ONNX Runtime takes only tensors of its own class.
  bool is_for_onnx_runtime = false;
};

// The size that each name takes. A name such as "past + 1" must also add up, if the names in it
// have sizes of their own.
Result<NamedSizes> match_specs(std::span<const Expectation> tensors);

}  // namespace tensorspec
