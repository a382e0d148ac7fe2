#pragma once

#include "check/report/loss.h"
#include "check/rules/origins/lineage.h"
#include "check/rules/origins/tracer.h"

namespace tensorspec::check {

// The edits that would each give a size another value, by changing one place that it comes from.
// The nearest come first. `aim` is the lineage of what it has to match: those places are left
// alone, and a variable may be swapped for one that comes from there.
std::vector<Edit> edits_to_resize(const Tracer& tracer, const Derivation& size, int64_t value,
                                  const Derivations& aim);

// "Change `2` to `3` in `x = x.view(2, -1)`."
Edit edit_in_line(Span span, std::string text);

}  // namespace tensorspec::check
