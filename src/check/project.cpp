#include "check/project.h"

#include "check/fixes.h"

namespace tensorspec::check {

void Project::check(const File& entry, Fixes fixes) {
  findings_.add_entry(entry);
  // As a script, it would only do again what it did as a module.
  if (finished_.contains(&entry) && !entry.text().contains("__main__")) return;
  Runner runner(workspace, entry.path(), finished_);
  Report report = runner.run();
  for (Diagnostic& each : report.diagnostics) {
    if (findings_.has(each)) each.fixes.clear();
  }
  if (fixes == Fixes::kAreVerified) {
    keep_working_fixes(runner, report);
  } else {
    drop_fixes(report);
  }
  finished_.insert(report.finished_files.begin(), report.finished_files.end());
  findings_.add(std::move(report));
}

}  // namespace tensorspec::check
