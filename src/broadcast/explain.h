#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "broadcast/mismatch.h"

namespace tensorspec {

// What becomes of one operand along one axis of the result.
enum class Role : uint8_t { kKept, kStretched, kAdded, kUnknown, kConflict };

std::string_view name_of(Role role);

struct AxisExplanation {
  std::vector<Role> roles;
  // Empty on a conflict.
  std::optional<Dim> size;
};

struct Warning {
  std::string_view code;
  std::string message;
};

struct Explanation {
  bool ok = true;
  Shape shape;
  std::vector<AxisExplanation> axes;
  std::vector<Warning> warnings;
  std::vector<Fix> fixes;
};

// Shapes that do not fit are an answer here; only a limit is an error.
Result<Explanation> explain_broadcast(std::span<const Shape> shapes);

// Whether `column` is `vector` with trailing ones, as [32, 1] is to [32], so that the two
// stretch each other into a square that few people want.
bool is_column_against_vector(DimSpan column, DimSpan vector);

}  // namespace tensorspec
