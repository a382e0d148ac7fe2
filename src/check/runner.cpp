#include "check/runner.h"

#include <algorithm>

#include "base/text.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

constexpr int kMostRuns = 40;

// Once a name is assumed to be a multiple of 8, "a multiple of 4" needs no note of its own.
void note_assumptions(Report& report, std::span<const Assumption> assumed) {
  for (size_t i = 0; i < assumed.size(); ++i) {
    const auto is_stronger = [&](const Assumption& later) {
      return assumed[i].function == nullptr && later.size.name == assumed[i].size.name;
    };
    if (std::ranges::none_of(assumed.subspan(i + 1), is_stronger)) report.lose(assumed[i].note);
  }
}

}  // namespace

Report Runner::run() {
  Report report = run_from({});
  const DiagnosticCode clash = ErrorCode::kShapeMismatch;
  if (!std::ranges::contains(report.diagnostics, clash, &Diagnostic::code) || !can_afford_another())
    return report;
  report.premises.traces_sizes = true;
  return run_from(report.premises);
}

Report Runner::run_from(Premises premises) {
  for (;;) {
    Report report = run_once(premises);
    if (report.premises.count() == premises.count() || !can_afford_another()) {
      note_assumptions(report, premises.sizes);
      for (const auto& [flag, note] : report.premises.required_flags)
        report.notes.insert(report.lose(note));
      return report;
    }
    premises = std::move(report.premises);
  }
}

void Runner::run_edited(const Edit& edit, Callback<void(const Report&)> read) {
  if (!can_afford_another()) return;
  if (!edit.also.empty() && edit.span.file() == edit.also[0].span.file())
    return run_edited(spanning(edit, edit.also[0]), read);
  const File& file = *edit.span.file();
  const Workspace::Draft draft(workspace_, file,
                               cat(file.text().substr(0, edit.span.start()), edit.text,
                                   file.text().substr(edit.span.end())));
  if (!edit.also.empty()) return run_edited(edit.also[0], read);
  read(run_from({}));
}

Report Runner::run_once(const Premises& premises) {
  Report report;
  report.premises = premises;
  for (const Assumption& assumption : premises.sizes) {
    if (assumption.function == nullptr) report.sizes.assume_multiple(assumption.size);
  }
  const Script script(workspace_, *workspace_.file_at(path_));
  Interpreter interpreter(workspace_, script, report);
  interpreter.run(job_);
  for (auto* list : {&report.diagnostics, &report.repeats}) {
    std::erase_if(*list, [](const Diagnostic& each) {
      return each.suspect && each.suspect->is_used_both_ways;
    });
  }
  // Parsing counts too.
  steps_of_last_run_ = interpreter.heap.steps() + script.file.text().size();
  steps_ += steps_of_last_run_;
  ++runs_;
  return report;
}

bool Runner::can_afford_another() const {
  return runs_ < kMostRuns && steps_ + steps_of_last_run_ <= Heap::kMaxSteps;
}

}  // namespace tensorspec::check
