#pragma once

#include <variant>

#include "base/result.h"
#include "check/report/loss.h"
#include "check/values/tensor.h"

namespace tensorspec::check {

enum class WarningCode : uint8_t {
  kColumnAgainstVector,
  kMisalignedReduction,
  kAnnotationMismatch,
  kSoftmaxOfOne,
  kIncomparableShapes,
  kTimesBool,
  kRemovedName,
  kDiscardedResult,
  kUnlikelySize,
  kDeviceMismatch,
  kUnloadedWeights,
};

using DiagnosticCode = std::variant<ErrorCode, WarningCode>;

std::string_view name_of(DiagnosticCode code);
std::optional<WarningCode> warning_named(std::string_view name);

struct Label {
  Span span;
  std::string text;
};

struct Diagnostic {
  bool is_error;
  DiagnosticCode code;
  std::string message;
  std::string help;
  Span span;
  // The operands, with their types.
  std::vector<Label> labels;
  // The user's calls that led here, outermost first.
  std::vector<Span> calls;
  // The shapes of a broadcast that failed.
  std::vector<Shape> operands;
  // Likeliest first. Once they have been tried, there is at most the one that cures.
  std::vector<Edit> fixes;
  // The numbers of the derivations at fault. Errors that share one have one cause.
  std::vector<uint32_t> suspects;
  // The warning is dropped if this reduction is later used both as a row and as a column.
  std::shared_ptr<const Reduction> suspect;
  // It holds only for a guess, and is dropped if another script gives this model a real input.
  const python::Node* model = nullptr;
};

}  // namespace tensorspec::check
