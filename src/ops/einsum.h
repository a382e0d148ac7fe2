#pragma once

#include <span>
#include <string>
#include <vector>

#include "ops/mismatch.h"

namespace tensorspec::ops {

// One letter an axis.
struct Equation {
  // Stands for "...".
  static constexpr char kBatch = '.';

  std::vector<std::string> inputs;
  // Empty if there is no arrow.
  std::optional<std::string> output;
};

// An error's message is a clause, such as `the output's "k" is in no input`.
Result<Equation> parse_equation(std::string_view text);

// What an equation with no arrow gives: "...", then the letters that are used once, in order.
std::string implicit_output(const Equation& equation);

// What happens to a letter that is 1 in one operand and more in another.
enum class Ones : uint8_t { kClash, kStretch };

// There is a shape for each input. Axes that "..." stands for are summed if the output lacks it.
Ruled<Shape> einsum(const Equation& equation, std::span<const Shape> shapes, Ones ones);

// How many axes "..." stands for in the result.
size_t batch_rank(const Equation& equation, std::span<const Shape> shapes);

}  // namespace tensorspec::ops
