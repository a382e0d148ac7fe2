#pragma once

#include <string_view>

#include "check/report.h"

namespace tensorspec::check {

// Types a Python program without running it. The report borrows from the source.
Report check_program(std::string_view source);

}  // namespace tensorspec::check
