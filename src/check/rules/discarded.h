#pragma once

#include "check/rules/site.h"

namespace tensorspec::check {

// For an expression that stands alone and gives a tensor. `look_up` gives a variable, or null.
void warn_if_discarded(const Site& site, const Node& expression,
                       Callback<const Value*(std::string_view)> look_up);

}  // namespace tensorspec::check
