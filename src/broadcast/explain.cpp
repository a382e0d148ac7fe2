#include "broadcast/explain.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

// Warnings compare operands in pairs, so only this many take part.
constexpr size_t kMaxCompared = 32;

Role role_of(const Shape& shape, size_t depth, std::optional<Dim> size) {
  if (!shape) return Role::kUnknown;
  if (shape->size() < depth) return Role::kAdded;
  const Dim dim = dim_at_depth(*shape, depth);
  if (dim.unknown()) return Role::kUnknown;
  if (dim.is(1)) return size && size->is(1) ? Role::kKept : Role::kStretched;
  return size ? Role::kKept : Role::kConflict;
}

std::vector<Warning> find_warnings(std::span<const Shape> shapes, const Dims& result) {
  std::vector<Warning> warnings;
  shapes = shapes.first(std::min(shapes.size(), kMaxCompared));
  for (const Shape& column : shapes) {
    for (const Shape& vector : shapes) {
      if (!column || !vector || !is_column_against_vector(*column, *vector)) continue;
      warnings.push_back(
          {"column-against-vector",
           cat(to_string(column), " with ", to_string(vector), " gives ", to_string(result),
               ": both sides stretch, so every element meets every other. To pair them one to "
               "one, give both the same shape.")});
      return warnings;
    }
  }
  return warnings;
}

}  // namespace

std::string_view name_of(Role role) {
  static constexpr std::array kNames = {"kept", "stretched", "added", "unknown", "conflict"};
  return kNames[std::to_underlying(role)];
}

bool is_column_against_vector(DimSpan column, DimSpan vector) {
  if (vector.empty() || column.size() <= vector.size() || !column.back().is(1)) return false;
  if (vector.back().is(1) || vector.back().is(0)) return false;
  for (size_t axis = 0; axis < column.size(); ++axis) {
    const Dim dim = column[axis];
    if (axis >= vector.size()) {
      if (!dim.is(1)) return false;
    } else if (dim != vector[axis]) {
      const bool may_be_equal = dim.unknown() || vector[axis].unknown();
      if (!may_be_equal || dim.is(1) || vector[axis].is(1)) return false;
    }
  }
  return true;
}

Result<Explanation> explain_broadcast(std::span<const Shape> shapes) {
  const size_t rank = largest_rank(shapes);
  if (rank * shapes.size() > kMaxItems) {
    return fail(ErrorCode::kLimitExceeded,
                cat("The explanation would pass the limit of ", kMaxItems, " sizes."));
  }
  Explanation explanation;
  const bool ranked = all_ranked(shapes);
  for (size_t depth = rank; depth > 0; --depth) {
    AxisExplanation axis;
    if (const auto size = broadcast_axis(shapes, depth)) {
      axis.size = ranked ? *size : broadcast_dim(*size, Dim());
    }
    for (const Shape& shape : shapes) axis.roles.push_back(role_of(shape, depth, axis.size));
    explanation.axes.push_back(std::move(axis));
  }
  Dims result;
  if (const auto conflict = broadcast_into(shapes, result)) {
    explanation.ok = false;
    explanation.fixes = find_fixes(shapes, *conflict);
  } else if (ranked) {
    explanation.warnings = find_warnings(shapes, result);
    explanation.shape = std::move(result);
  }
  return explanation;
}

}  // namespace tensorspec
