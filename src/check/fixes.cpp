#include "check/fixes.h"

#include <algorithm>

namespace tensorspec::check {
namespace {

// An edit stays within a line, so a path and a line name the same place before it and after.
using Line = std::pair<std::string_view, size_t>;

Line line_of(const Diagnostic& diagnostic) {
  return {diagnostic.span.file()->path(), diagnostic.span.line()};
}

using Faults = std::set<std::pair<Line, DiagnosticCode>>;

// A fix works if it clears the fault's line, and causes no new failure before that line.
bool gets_past(const Faults& before, const Diagnostic& fault, const Report& after) {
  return std::ranges::none_of(after.diagnostics, [&](const Diagnostic& each) {
    if (!each.is_error && each.code != fault.code) return false;
    if (line_of(each) == line_of(fault)) return true;
    return each.is_error && !before.contains({line_of(each), each.code}) &&
           (!fault.is_error || each.step <= fault.step);
  });
}

void keep_first_working(Runner& runner, std::vector<Edit>& fixes,
                        Callback<bool(const Report&)> works) {
  for (Edit& edit : std::exchange(fixes, {})) {
    bool has_worked = false;
    runner.run_edited(edit, [&](const Report& after) { has_worked = works(after); });
    if (!has_worked) continue;
    fixes.push_back(std::move(edit));
    return;
  }
}

auto count_errors(const Report& report) {
  return std::ranges::count_if(report.diagnostics, &Diagnostic::is_error);
}

}  // namespace

void keep_working_fixes(Runner& runner, Report& report) {
  Faults before;
  for (const Diagnostic& each : report.diagnostics) before.emplace(line_of(each), each.code);
  for (Diagnostic& fault : report.diagnostics) {
    keep_first_working(runner, fault.fixes, [&](const Report& after) {
      return (after.stop == nullptr || report.stop != nullptr) && gets_past(before, fault, after);
    });
    if (fault.help.empty() && !fault.fixes.empty()) fault.help = fault.fixes[0].description;
  }
  for (Loss& loss : report.losses) {
    keep_first_working(runner, loss.fixes, [&](const Report& after) {
      return count_errors(after) <= count_errors(report);
    });
  }
}

void drop_fixes(Report& report) {
  for (Diagnostic& fault : report.diagnostics) fault.fixes.clear();
  for (Loss& loss : report.losses) loss.fixes.clear();
}

}  // namespace tensorspec::check
