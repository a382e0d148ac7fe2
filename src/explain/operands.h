#pragma once

#include <vector>

#include "explain/cues.h"

namespace tensorspec::explain {

// The shapes that a rule applies to: one for each operand, in the message's order.
std::vector<StatedShape> select_operands(const Facts& facts, Cause cause);

// Whether those are only parts of the operands' shapes.
bool are_partial(const Facts& facts, Cause cause);

}  // namespace tensorspec::explain
