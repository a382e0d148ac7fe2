#pragma once

#include "check/report/findings.h"
#include "check/workspace/workspace.h"

namespace tensorspec::check {

// An editor checks at every key, so it asks only for what it is about to show. Paths may be empty.
struct Focus {
  // The models that nobody calls are tried only in the entries' own files.
  bool keeps_to_entries = false;
  // The file in which every expression's values are recorded.
  std::string watched = {};
  // Verifying a fix takes more runs, so only the findings on this line get one.
  std::string fixed_file = {};
  size_t fixed_line = 0;
};

// Types a project's scripts without running them.
class Project {
 public:
  Project(Host& host, ProjectSettings settings) : workspace(host, std::move(settings)) {}

  // Runs a file as a script, with all that it imports.
  void check(const File& entry);
  // Once all the entries have run, the models that none has called are tried on guesses. This is
  // the entry to check again for that, or null if none is left.
  const File* next_with_idle_models();
  [[nodiscard]] std::vector<FileFindings> findings() const { return findings_.by_file(); }

  Workspace workspace;
  std::optional<Focus> focus;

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
