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
  // Once all the entries have run, the models that none has called are tried on guesses. This is
  // the entry to check again for that, or null if none is left.
  const File* next_with_idle_models();
  [[nodiscard]] std::vector<FileFindings> findings() const { return findings_.by_file(); }

  Workspace workspace;

 private:
  struct Idle {
    const python::Node* definition;
    // The script that imports its file.
    const File* entry;
  };

  Findings findings_;
  // Those that an earlier run has been through.
  std::set<const File*> finished_;
  std::set<const File*> entries_;
  // A file's come after those of the files that it imports.
  std::vector<Idle> idle_;
};

}  // namespace tensorspec::check
