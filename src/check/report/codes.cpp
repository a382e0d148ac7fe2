// The codes of diagnostics and notes, as users see them.

#include <algorithm>

#include "check/report/diagnostic.h"

namespace tensorspec::check {
namespace {

constexpr auto kWarningNames = std::to_array<std::string_view>(
    {"column-against-vector", "misaligned-reduction", "annotation-mismatch", "softmax-of-one",
     "incomparable-shapes", "times-bool", "removed-name", "discarded-result", "unlikely-size",
     "device-mismatch", "unloaded-weights"});
static_assert(kWarningNames.size() == std::to_underlying(WarningCode::kUnloadedWeights) + 1);

constexpr auto kNoteNames = std::to_array<std::string_view>(
    {"limit-exceeded", "needs-input", "unreached", "assumption", "skipped", "may-fail"});
static_assert(kNoteNames.size() == std::to_underlying(Loss::kFault));

}  // namespace

std::string_view name_of(DiagnosticCode code) {
  const auto* warning = std::get_if<WarningCode>(&code);
  return warning != nullptr ? kWarningNames[std::to_underlying(*warning)]
                            : tensorspec::name_of(*std::get_if<ErrorCode>(&code));
}

std::optional<WarningCode> warning_named(std::string_view name) {
  const size_t index = std::ranges::find(kWarningNames, name) - kWarningNames.begin();
  return index < kWarningNames.size() ? std::optional(static_cast<WarningCode>(index))
                                      : std::nullopt;
}

std::string_view name_of(Loss::Kind kind) { return kNoteNames[std::to_underlying(kind)]; }

}  // namespace tensorspec::check
