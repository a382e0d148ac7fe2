#pragma once

// Which statements work on tensors, as far as the source alone tells. A run knows better, so this
// serves only for the statements that no run has reached.

#include <unordered_set>

#include "python/file.h"

namespace tensorspec::check {

// The blocks that lie directly in a statement.
std::vector<const python::Node*> blocks_of(const python::Node& statement);

std::unordered_set<const python::Node*> tensor_statements_in(const python::File& file);

}  // namespace tensorspec::check
