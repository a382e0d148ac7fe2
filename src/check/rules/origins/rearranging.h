#pragma once

#include "check/report/loss.h"
#include "check/rules/origins/tracer.h"

namespace tensorspec::check {

// Edits to the axes that are named by the operation that fails, and by those that led to it:
// another `dim`, another order, or no transpose at all. The earliest come first.
std::vector<Edit> edits_to_rearrange(const Clash& clash, const Node* operation);

bool is_transposed(const Derivation& tensor);
// As in `w.T.T`.
bool transposes_a_transpose(const Edit& edit, const Clash& clash);

}  // namespace tensorspec::check
