#pragma once

// The top-level names of our own Python, which let a model run only what a program uses of it.

#include <unordered_map>

#include "python/file.h"

namespace tensorspec::check {

struct Definition {
  const python::Node* statement;
  // For a name that comes by `from a import *`, that module.
  std::string_view module;

  [[nodiscard]] bool is_imported_by_name() const {
    return statement->is(python::Node::Kind::kImport) && module.empty();
  }
};

using Definitions = std::unordered_map<std::string_view, Definition>;

const Definitions& definitions_in(const python::File& model);

}  // namespace tensorspec::check
