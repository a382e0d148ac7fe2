#pragma once

#include "check/report/findings.h"
#include "check/workspace/workspace.h"

namespace tensorspec::check {

// Types a project's scripts without running them.
class Project {
 public:
  Project(Host& host, ProjectSettings settings) : workspace(host, std::move(settings)) {}

  enum class Fixes : uint8_t { kAreVerified, kAreLeftOut };

  // Runs a file as a script, with all that it imports. Verifying fixes takes more runs.
  void check(const File& entry, Fixes fixes);
  [[nodiscard]] std::vector<FileFindings> findings() const { return findings_.by_file(); }

  Workspace workspace;

 private:
  Findings findings_;
  // Those that an earlier run has been through.
  std::set<const File*> finished_;
};

}  // namespace tensorspec::check
