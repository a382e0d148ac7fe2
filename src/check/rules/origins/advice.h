#pragma once

#include "check/rules/site.h"

namespace tensorspec::check {

// For a clash of shapes in a traced run. Labels where each side's size was set, and adds to the
// rule's own fixes those that change an earlier place.
void advise_by_origins(const Site& site, Advice& advice);

}  // namespace tensorspec::check
