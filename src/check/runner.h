#pragma once

#include "check/report/report.h"
#include "check/workspace/workspace.h"

namespace tensorspec::check {

struct Job;

// Runs one script, as often as its checking needs and the limits allow.
class Runner {
 public:
  Runner(Workspace& workspace, std::string path, const Job& job)
      : workspace_(workspace), path_(std::move(path)), job_(job) {}

  // After a clash of shapes, it runs once more, to trace where the sizes were set.
  Report run();
  // Gives `read` the report of a run with the edit made, unless no more runs can be afforded.
  void run_edited(const Edit& edit, Callback<void(const Report&)> read);

 private:
  // Starts again for as long as a run finds new premises.
  Report run_from(Premises premises);
  Report run_once(const Premises& premises);
  [[nodiscard]] bool can_afford_another() const;

  Workspace& workspace_;
  std::string path_;
  const Job& job_;
  int runs_ = 0;
  size_t steps_ = 0;
  size_t steps_of_last_run_ = 0;
};

}  // namespace tensorspec::check
