#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tensorspec {

// Finds the candidate that a mistyped name most likely meant.
class Nearest {
 public:
  explicit Nearest(std::string_view typed);

  void consider(std::string_view candidate) { consider(candidate, candidate); }
  // Compares `spelling`, and suggests `answer` if it wins.
  void consider(std::string_view spelling, std::string_view answer);

  // Empty when nothing is close.
  [[nodiscard]] const std::string& best() const { return best_; }
  // `Did you mean "float32"?`, or empty.
  [[nodiscard]] std::string suggestion() const;

 private:
  std::string_view typed_;
  std::string best_;
  size_t distance_to_beat_;
};

}  // namespace tensorspec
