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
  // A second change that it needs, which its description covers.
  std::vector<Edit> also = {};
  // It counts only if nothing else cures, as when it changes the data to suit the model.
  bool is_last_resort = false;
  // It is not worth a run, and no help should suggest it.
  bool is_ruled_out = false;
};

// Two edits to one file that don't overlap, as one with the first's description.
Edit spanning(const Edit& edit, const Edit& other);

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
