#pragma once

// A shape crosses as its rank, or kAbsent, and then each size as its Dim::code. The names -2, -3, …
// are the call's texts, in order. JavaScript sends those only for an answer that is prose.

#include <vector>

#include "bindings/scratch.h"
#include "shape/shape.h"

namespace tensorspec::bindings {

// A shape's sizes, left where they lie among the arguments. Its names have no text.
class SizeCodes {
 public:
  SizeCodes(const double* codes, size_t rank) : codes_(codes), rank_(rank) {}

  [[nodiscard]] size_t size() const { return rank_; }
  Dim operator[](size_t axis) const { return Dim::from_code(static_cast<int64_t>(codes_[axis])); }

 private:
  const double* codes_;
  size_t rank_;
};

inline std::optional<SizeCodes> read_size_codes(Arguments& arguments) {
  const int64_t rank = arguments.integer();
  if (rank == kAbsent) return std::nullopt;
  return SizeCodes(arguments.take(rank), rank);
}

Shape read_shape(Arguments& arguments);
// All that are left.
std::vector<Shape> read_shapes(Arguments& arguments);

void add_shape(Answer& answer, const Shape& shape);
void add_dims(Answer& answer, DimSpan dims);

}  // namespace tensorspec::bindings
