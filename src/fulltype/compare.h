#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fulltype/full_type.h"

namespace tensorspec {

// A missing or UNSET argument equals plain ANY.
bool is_equal(const FullType& a, const FullType& b);

// Equal types hash alike. It is TensorFlow's value for every type without trailing wildcards.
uint64_t hash(const FullType& type);

// Where `a` stops being a subtype of `b`.
struct Divergence {
  // Argument indices from the root of `b`.
  std::vector<size_t> path;
  const FullType* actual;
  const FullType* expected;
};

// Empty when `a` is a subtype of `b`. Without `covariant`, the root's arguments swap sides.
std::optional<Divergence> find_divergence(const FullType& a, const FullType& b, bool covariant);

std::string describe(const Divergence& divergence, const FullType& b);

}  // namespace tensorspec
