#include "check/project.h"

#include <ranges>

#include "check/fixes.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {

const File* Project::next_with_idle_models() {
  const Report& so_far = findings_.so_far();
  std::erase_if(idle_, [&](const Idle& each) {
    return so_far.fed.contains(each.definition) || so_far.tried.contains(each.definition) ||
           (focus && focus->keeps_to_entries && !entries_.contains(each.definition->span.file()));
  });
  // A file that is an entry itself is cheaper to run than a script that imports it.
  for (Idle& each : idle_) {
    if (entries_.contains(each.definition->span.file())) each.entry = each.definition->span.file();
  }
  return idle_.empty() ? nullptr : idle_.back().entry;
}

void Project::check(const File& entry) {
  findings_.add_entry(entry);
  Job job{findings_.so_far(), finished_};
  if (focus && !focus->watched.empty()) job.watched = workspace.file_at(focus->watched);
  if (workspace.settings.root.empty()) job.files_to_try.insert(entry.path());
  if (!entries_.insert(&entry).second) {
    std::erase_if(idle_, [&](const Idle& each) {
      if (each.entry == &entry) job.files_to_try.insert(each.definition->span.file()->path());
      return each.entry == &entry;
    });
  }
  // As a script, it would only do again what it did as a module.
  if (job.files_to_try.empty() && finished_.contains(&entry) && !entry.text().contains("__main__"))
    return;
  Runner runner(workspace, entry.path(), job);
  Report report = runner.run();
  for (Diagnostic& each : report.diagnostics) {
    if (findings_.has(each)) each.fixes.clear();
  }
  if (focus) {
    drop_fixes_unless(report, [&](Span span) {
      return span.is_in_project() && span.file()->path() == focus->fixed_file &&
             span.line() == focus->fixed_line;
    });
  }
  keep_working_fixes(runner, report);
  if (focus) {
    report.layers.clear();
    report.broadcasts.clear();
  }
  // What a run could not afford to try waits for another, as long as each gets somewhere.
  if (job.files_to_try.empty() || !report.tried.empty()) {
    for (const Node* each : report.idle | std::views::reverse) idle_.push_back({each, &entry});
  }
  finished_.insert(report.finished_files.begin(), report.finished_files.end());
  findings_.add(std::move(report));
}

}  // namespace tensorspec::check
