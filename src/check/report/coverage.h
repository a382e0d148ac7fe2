#pragma once

#include "check/report/report.h"

namespace tensorspec::check {

// A statement that no run has reached, though the code around it has run.
struct IdleCode {
  Span statement;
  // The name of its function, if that is never called.
  std::string_view function;
};

// Of the lines of a file that work on tensors, reached or not, how many got a type.
struct Coverage {
  size_t lines = 0;
  // The first line of each statement that got none.
  std::vector<Span> untyped;
  // For each loss, the number of lines that it left without a type.
  std::map<const Loss*, size_t> costs;
  // New losses, for the code that never ran.
  std::deque<Loss> unreached;
  std::vector<IdleCode> idle_code;
};

// What is known of why a file's code did not run.
struct Gaps {
  // Every run that reached the file gave up.
  const Loss* stop = nullptr;
  // The file's models that need input.
  std::vector<const Loss*> idle_models;
};

Coverage measure_coverage(const python::File& file,
                          const std::unordered_map<const python::Node*, Outcome>& outcomes,
                          const Gaps& gaps);

}  // namespace tensorspec::check
