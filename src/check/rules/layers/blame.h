#pragma once

// Pointing at the call that made a layer. For the module `_layers`, which our own Python imports.

#include "check/rules/call.h"

namespace tensorspec::check {

Rule blame, propose_flatten, propose_size, is_side, warn, note;

}  // namespace tensorspec::check
