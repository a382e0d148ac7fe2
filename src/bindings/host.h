#pragma once

#include "check/workspace/host.h"

namespace tensorspec::bindings {

// It puts each question to the wrapper; web/wasm/check.ts is the other half.
check::Host& wrapper_host();

// A list of strings crosses with a NUL after each.
std::vector<std::string> list_from(std::string_view text);

}  // namespace tensorspec::bindings
