#include "base/nearest.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tensorspec {
namespace {

constexpr size_t kLongestName = 63;

// Edit distance that ignores case and counts swapping two neighbours as one edit.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<size_t, kLongestName + 1>, 3> rows{};
  const auto same = [&](size_t i, size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
  for (size_t i = 0; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      row[j] = std::min(std::min(row[j - 1], above[j]) + 1, above[j - 1] + (same(i, j) ? 0 : 1));
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

Nearest::Nearest(std::string_view typed)
    : typed_(typed), distance_to_beat_((typed.size() + 1) / 3 + 1) {}

void Nearest::consider(std::string_view spelling, std::string_view answer) {
  if (typed_.size() > kLongestName || spelling.size() > kLongestName) return;
  const auto [shorter, longer] = std::minmax({typed_.size(), spelling.size()});
  if (longer - shorter >= distance_to_beat_) return;
  const size_t distance = edit_distance(typed_, spelling);
  if (distance >= distance_to_beat_) return;
  distance_to_beat_ = distance;
  best_ = answer;
}

std::string Nearest::suggestion() const {
  return best_.empty() ? "" : cat("Did you mean ", quoted(best_), "?");
}

}  // namespace tensorspec
