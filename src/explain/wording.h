#pragma once

#include <string>

#include "explain/finding.h"

namespace tensorspec::explain {

// The rule, and how these operands break it.
std::string describe(const Finding& finding, const Facts& facts);

}  // namespace tensorspec::explain
