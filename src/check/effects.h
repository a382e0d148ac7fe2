#pragma once

// What an edit does to a whole program, judged by its reports before and after.

#include "check/report/report.h"

namespace tensorspec::check {

// A path and a line, as it was numbered before the edit.
using Line = std::pair<std::string, size_t>;
using Fault = std::pair<Line, DiagnosticCode>;

Fault fault_of(const Diagnostic& diagnostic);

struct Effect {
  // It has no new finding, and all that was checked still is.
  bool is_harmless = false;
  // Those that are left.
  std::set<Fault> faults;
  // The shapes that the program ends with.
  std::string results;
};

// The program as it is written.
class Baseline {
 public:
  explicit Baseline(const Report& report);

  [[nodiscard]] const std::set<Fault>& faults() const { return faults_; }
  [[nodiscard]] Effect effect_of(const Edit& edit, const Report& after) const;

 private:
  std::set<Fault> faults_;
  std::set<Line> doubts_;
  // The statements that were typed; and those that failed, which may go on to what is not modelled.
  std::set<Line> typed_;
  std::set<Line> failed_;
  // Those that gave a tensor.
  std::set<Line> shown_;
  bool has_stopped_;
};

}  // namespace tensorspec::check
