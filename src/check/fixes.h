#pragma once

// Rules propose fixes freely. One is offered only if a run of the edited program shows that it
// cures, and no other as likely cures with different results.

#include "check/runner.h"

namespace tensorspec::check {

// Leaves each diagnostic and note one fix, or none.
void keep_working_fixes(Runner& runner, Report& report);
// Spares the runs for the other findings' fixes.
void drop_fixes_unless(Report& report, Callback<bool(Span)> is_wanted);

}  // namespace tensorspec::check
