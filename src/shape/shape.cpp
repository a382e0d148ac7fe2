#include "shape/shape.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {

bool is_fully_known(DimSpan dims) { return std::ranges::all_of(dims, &Dim::known); }

std::optional<int64_t> checked_product(DimSpan dims) {
  if (std::ranges::any_of(dims, [](Dim dim) { return dim.is(0); })) return 0;
  int64_t product = 1;
  for (const Dim dim : dims) {
    if (product > kMaxSize / dim.size()) return std::nullopt;
    product *= dim.size();
  }
  return product;
}

Failure rank_too_large(size_t rank) {
  return fail(ErrorCode::kLimitExceeded,
              cat("Rank ", rank, " is over the limit of ", kMaxRank, " axes."));
}

Failure too_many_elements(DimSpan dims) {
  return fail(ErrorCode::kLimitExceeded,
              cat(to_string(dims), " has more elements than the limit of 2^53 - 1."));
}

std::string to_string(Dim dim) {
  if (dim.known()) return cat(dim.size());
  return cat(dim.named() ? dim.name() : "?");
}

std::string to_string(DimSpan dims) {
  return cat("[", join(dims, ", ", [](Dim dim) { return to_string(dim); }), "]");
}

std::string to_string(const Shape& shape) { return shape ? to_string(*shape) : "<unknown>"; }

}  // namespace tensorspec
