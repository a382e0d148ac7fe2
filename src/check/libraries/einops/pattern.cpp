#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/libraries/einops/pattern.h"

namespace tensorspec::check::einops {

Result<Side> parse_side(std::string_view text) {
  const auto refuse = [](std::string_view problem) {
    return fail(ErrorCode::kInvalidArgument, problem);
  };
  Side side;
  std::vector<std::string_view> seen;
  bool is_in_brackets = false;
  while (!(text = trim(text)).empty()) {
    if (side.size() + seen.size() > 2 * kMaxRank) return refuse("the pattern has too many axes");
    if (text[0] == '(' || text[0] == ')') {
      if (is_in_brackets != (text[0] == ')'))
        return refuse("the pattern's brackets do not pair up");
      is_in_brackets = !is_in_brackets;
      if (is_in_brackets) side.push_back({{}, true});
      text.remove_prefix(1);
      continue;
    }
    const size_t length = text.starts_with(kEllipsis)
                              ? kEllipsis.size()
                              : std::ranges::find_if_not(text, is_name_part) - text.begin();
    const std::string_view word = text.substr(0, length);
    if (word.empty()) return refuse(cat("the pattern cannot be read from ", quoted(text)));
    text.remove_prefix(length);
    if (!is_digit(word[0]) && std::ranges::contains(seen, word))
      return refuse(cat(quoted(word), " is on one side twice"));
    seen.push_back(word);
    if (!is_in_brackets) side.emplace_back();
    if (word != "1") side.back().factors.push_back(word);
  }
  if (is_in_brackets) return refuse("the pattern's brackets do not pair up");
  return side;
}

std::vector<std::string_view> factors_of(const Side& side) {
  std::vector<std::string_view> factors;
  for (const Group& group : side)
    factors.insert(factors.end(), group.factors.begin(), group.factors.end());
  return factors;
}

}  // namespace tensorspec::check::einops
