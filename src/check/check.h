#pragma once

#include <string_view>

#include "check/report.h"

namespace tensorspec::check {

// Types a few lines of TensorFlow Python without running them, as tracing a tf.function would.
Report check_program(std::string_view source);

}  // namespace tensorspec::check
