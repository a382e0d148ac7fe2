#pragma once

// The functions and layers that the checker knows, for completions and for the manual.

#include <string>
#include <vector>

#include "check/workspace/host.h"

namespace tensorspec::check {

struct Listed {
  // The usual spelling first.
  std::vector<std::string> names;
  // "axis?" is optional, and "inputs*" takes the rest.
  std::vector<std::string> parameters;
  const char* takes;
};

std::vector<Listed> catalogue(Host& host);

}  // namespace tensorspec::check
