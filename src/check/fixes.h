#pragma once

// Rules propose fixes freely. One is offered only after a run of the edited program.

#include "check/runner.h"

namespace tensorspec::check {

// Leaves each diagnostic and note the first of its fixes that works, or none.
void keep_working_fixes(Runner& runner, Report& report);
void drop_fixes(Report& report);

}  // namespace tensorspec::check
