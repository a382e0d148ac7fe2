#pragma once

#include <unordered_set>

#include "check/report/diagnostic.h"

namespace tensorspec::check {

// Says whether a thing has been said of a place before.
class Repeats {
 public:
  bool is_new(Span span, std::string_view what, std::span<const Shape> shapes = {});
  // Whether its outermost call has not led to this fault before.
  bool has_new_caller(const Diagnostic& fault);

 private:
  // Hashes, which are long enough that two are never alike by chance.
  std::unordered_set<uint64_t> seen_;
};

}  // namespace tensorspec::check
