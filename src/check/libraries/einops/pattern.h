#pragma once

// A pattern such as "b (h d) ... -> b h d ...".

#include <string_view>
#include <vector>

#include "base/result.h"

namespace tensorspec::check::einops {

inline constexpr std::string_view kEllipsis = "...";

// One axis of a tensor: the names and numbers that it is the product of. A 1 is left out.
struct Group {
  std::vector<std::string_view> factors;
  bool is_in_brackets = false;

  [[nodiscard]] bool is_ellipsis() const {
    return !is_in_brackets && !factors.empty() && factors[0] == kEllipsis;
  }
};
using Side = std::vector<Group>;

// An error's message is a clause.
Result<Side> parse_side(std::string_view text);

std::vector<std::string_view> factors_of(const Side& side);

}  // namespace tensorspec::check::einops
