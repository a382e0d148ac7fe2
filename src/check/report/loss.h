#pragma once

#include <string>
#include <vector>

#include "python/tree.h"

namespace tensorspec::check {

using python::Span;

// Replace `span` with `text`.
struct Edit {
  Span span;
  std::string text;
  std::string description;
};

// A place where the checker knows less than a run of the program would, and why. Each vague value
// points at the loss that it comes from. Notes, coverage and `complete` all derive from these.
struct Loss {
  enum class Kind : uint8_t {
    // These always become notes.
    kLimitExceeded,
    kNeedsInput,
    kUnreached,
    kAssumption,
    // These become notes if they reach a tensor.
    kSkipped,
    kMayFail,
    // These never do. An error has been reported; a flag has its default, and might have any value.
    kFault,
    kDefault,
  };
  using enum Kind;

  Kind kind;
  std::string message;
  Span span;
  std::string help = {};
  std::vector<Edit> fixes = {};
  // For a model that needs input: its main method, or the call that made it.
  const python::Node* model = nullptr;
};

// A note's code, such as "needs-input".
std::string_view name_of(Loss::Kind kind);

}  // namespace tensorspec::check
