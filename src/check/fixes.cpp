#include "check/fixes.h"

#include <algorithm>

#include "base/text.h"
#include "check/effects.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostDescribed = 3;

struct Cure {
  Edit edit;
  const Effect* effect;
};

// Help that quotes an edit goes when the edit does.
void withdraw(Diagnostic& fault, const Edit& edit) {
  if (fault.help.contains(cat("`", edit.text, "`"))) fault.help.clear();
}

void add_help(Diagnostic& fault, std::string_view help) {
  fault.help = cat(fault.help, fault.help.empty() ? "" : " ", help);
}

// An edit with its second part, as one that spans both. Empty if they lie in two files, or if a
// cell's end or a console's prompt lies between them.
std::optional<Edit> as_one_edit(const Edit& edit) {
  if (edit.also.empty()) return edit;
  if (edit.span.file() != edit.also[0].span.file()) return std::nullopt;
  Edit whole = spanning(edit, edit.also[0]);
  return whole.text.contains("\n# %%") || whole.text.contains('\f')
             ? std::nullopt
             : std::optional(std::move(whole));
}

class Verifier {
 public:
  Verifier(Runner& runner, const Report& report)
      : runner_(runner), report_(report), baseline_(report) {}

  void choose_fix(Diagnostic& fault) {
    const std::vector<Edit> proposed = std::exchange(fault.fixes, {});
    // The fix of an earlier finding sees to this one too.
    const bool is_seen_to = cured_.contains(fault_of(fault));
    std::vector<Cure> cures;
    for (const bool is_last_resort : {false, true}) {
      for (const Edit& edit : proposed) {
        if (edit.is_last_resort != is_last_resort || edit.is_ruled_out || is_seen_to) continue;
        const Effect* effect = effect_of(edit);
        // An edit that could not be tried may be the right one.
        if (effect == nullptr) return;
        const bool is_repeat = std::ranges::contains(cures, effect, &Cure::effect);
        if (!effect->is_harmless || effect->faults.contains(fault_of(fault)) || meddles(*effect))
          withdraw(fault, edit);
        else if (!is_repeat)
          cures.push_back({edit, effect});
      }
      if (!cures.empty()) break;
    }
    for (const Edit& edit : proposed) {
      if (edit.is_ruled_out || is_seen_to) withdraw(fault, edit);
    }
    if (!cures.empty()) offer(fault, std::move(cures));
  }

 private:
  // Null if no more runs can be afforded.
  const Effect* effect_of(const Edit& edit) {
    const std::tuple key(edit.span.text().data(), edit.span.text().size(),
                         edit.also.empty() ? edit.text : cat(edit.text, "\n", edit.also[0].text));
    if (!effects_.contains(key)) {
      runner_.run_edited(
          edit, [&](const Report& after) { effects_[key] = baseline_.effect_of(edit, after); });
    }
    const auto found = effects_.find(key);
    return found == effects_.end() ? nullptr : &found->second;
  }

  // Two fixes for one fault would not work together.
  [[nodiscard]] bool meddles(const Effect& effect) const {
    return !std::ranges::includes(effect.faults, cured_);
  }

  // Another error that is about the same size, and that the edit would leave.
  [[nodiscard]] bool leaves_kin(const Diagnostic& fault, const Effect& effect) const {
    return std::ranges::any_of(report_.diagnostics, [&](const Diagnostic& other) {
      return std::ranges::find_first_of(other.suspects, fault.suspects) != other.suspects.end() &&
             effect.faults.contains(fault_of(other));
    });
  }

  void offer(Diagnostic& fault, std::vector<Cure> cures) {
    const auto faults_left = [](const Cure& each) { return each.effect->faults.size(); };
    const Cure best = *std::ranges::min_element(cures, {}, faults_left);
    std::vector<std::string_view> outcomes;
    std::vector<std::string> ways;
    for (const Cure& each : cures) {
      if (each.effect != best.effect) withdraw(fault, each.edit);
      if (faults_left(each) > faults_left(best) ||
          std::ranges::contains(outcomes, each.effect->results))
        continue;
      outcomes.push_back(each.effect->results);
      if (ways.size() < kMostDescribed) ways.push_back(each.edit.description);
    }
    if (ways.size() > 1) {
      withdraw(fault, best.edit);
      for (size_t i = 1; i < ways.size(); ++i)
        ways[i] = cat("Or ", std::string(1, to_lower(ways[i][0])), ways[i].substr(1));
      for (const std::string& way : ways) add_help(fault, way);
      add_help(fault, "These give different results.");
    } else if (leaves_kin(fault, *best.effect)) {
      withdraw(fault, best.edit);
      add_help(fault, cat(ways[0], " Another line needs such a change too."));
    } else if (auto whole = as_one_edit(best.edit)) {
      if (fault.help.empty()) fault.help = whole->description;
      fault.fixes = {*std::move(whole)};
      for (const Fault& each : baseline_.faults()) {
        if (!best.effect->faults.contains(each)) cured_.insert(each);
      }
    } else {
      add_help(fault, ways[0]);
    }
  }

  Runner& runner_;
  const Report& report_;
  Baseline baseline_;
  std::map<std::tuple<const char*, size_t, std::string>, Effect> effects_;
  // By the fixes that are offered so far.
  std::set<Fault> cured_;
};

auto count_errors(const Report& report) {
  return std::ranges::count_if(report.diagnostics, &Diagnostic::is_error);
}

// A note's fix adds a call, which may well bring warnings to light.
void keep_first_harmless(Runner& runner, const Report& report, Loss& note) {
  for (Edit& edit : std::exchange(note.fixes, {})) {
    runner.run_edited(edit, [&](const Report& after) {
      if (count_errors(after) <= count_errors(report)) note.fixes = {edit};
    });
    if (!note.fixes.empty()) return;
  }
}

}  // namespace

void keep_working_fixes(Runner& runner, Report& report) {
  if (!report.diagnostics.empty()) {
    Verifier verifier(runner, report);
    // A softmax over one unit may only be a sign of the wrong width that an error then shows.
    for (const bool is_sign : {false, true}) {
      for (Diagnostic& fault : report.diagnostics) {
        if (!fault.fixes.empty() &&
            (fault.code == DiagnosticCode(WarningCode::kSoftmaxOfOne)) == is_sign)
          verifier.choose_fix(fault);
      }
    }
  }
  for (Loss& loss : report.losses) keep_first_harmless(runner, report, loss);
}

void drop_fixes_unless(Report& report, Callback<bool(Span)> is_wanted) {
  for (Diagnostic& fault : report.diagnostics) {
    if (is_wanted(fault.span)) continue;
    for (const Edit& edit : std::exchange(fault.fixes, {})) withdraw(fault, edit);
  }
  for (Loss& loss : report.losses) {
    if (!is_wanted(loss.span)) loss.fixes.clear();
  }
}

}  // namespace tensorspec::check
