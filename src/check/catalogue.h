#pragma once

// The functions and layers that the checker knows, for completions and for the manual.

#include <string>
#include <vector>

#include "check/workspace/host.h"

namespace tensorspec::check {

struct Listed {
  // The usual spelling first.
  std::vector<std::string> names;
  // "axis?" is optional, "inputs*" takes the rest, and "*" ends the positional ones.
  std::vector<std::string> parameters;
  const char* takes;
};

std::vector<Listed> catalogue(Host& host);

}  // namespace tensorspec::check
