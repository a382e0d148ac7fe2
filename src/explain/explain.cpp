#include "explain/explain.h"

#include "base/terminal.h"
#include "explain/wording.h"

namespace tensorspec::explain {
namespace {

using enum Cause;

std::string_view operation_of(Cause cause, const Facts& facts) {
  switch (cause) {
    case kBroadcast:
      return "broadcast";
    case kBroadcastTo:
      return "broadcast-to";
    case kMatmul:
    case kPairedSizes:
      return "matmul";
    case kFeatures:
      return facts.has_name_with({"dense"}) || facts.says({"dense"}) ? "matmul" : "equal";
    case kReshape:
      return "reshape";
    case kConcat:
    case kStack:
      return "concat";
    case kChannels:
    case kWindow:
      return "convolution";
    case kRank:
      return "rank";
    case kIndex:
    case kAxis:
      return "index";
    case kDType:
      return "dtype";
    default:
      return "equal";
  }
}

// No library reports a shape or a dtype with one of these.
bool is_never_ours(std::string_view exception) {
  return is_one_of(
      exception, {"KeyError", "NameError", "AttributeError", "ImportError", "ModuleNotFoundError",
                  "SyntaxError", "IndentationError", "FileNotFoundError", "OSError", "MemoryError",
                  "ZeroDivisionError", "KeyboardInterrupt", "ReferenceError"});
}

std::optional<Finding> find_cause(const Facts& facts) {
  for (const Cue& cue : all_cues()) {
    if (!cue.matches(facts) || (cue.cause == kDType && facts.dtypes.empty())) continue;
    if (cue.cause == kNoneOfOurs) break;
    const bool is_convolution =
        cue.cause == kFeatures && (facts.has_name_with({"conv"}) || facts.says({"conv"}));
    Finding finding = find_clash(facts, is_convolution ? kChannels : cue.cause);
    if (finding.has_clash() || !cue.needs_clash) return finding;
  }
  return std::nullopt;
}

}  // namespace

Explainer::Explainer(std::string_view pasted)
    : log_(without_line_prefixes(without_escapes(pasted))),
      error_(find_final_error(log_)),
      reader_(error_.message),
      facts_(read_facts(reader_)) {}

std::optional<Explanation> Explainer::explain() const {
  const auto finding = is_never_ours(error_.kind) ? std::nullopt : find_cause(facts_);
  if (!finding) return std::nullopt;
  const Library library = guess_library(log_, error_.kind, facts_);
  return Explanation{operation_of(finding->cause, facts_), *finding, describe(*finding, facts_),
                     Advisor(*finding, facts_, library).advise()};
}

}  // namespace tensorspec::explain
