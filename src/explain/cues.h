#pragma once

#include <span>

#include "explain/facts.h"
#include "explain/library.h"

namespace tensorspec::explain {

// Which rule a message says was broken. Several are one operation to users, but are read
// differently.
enum class Cause : uint8_t {
  kNoneOfOurs,
  kBroadcast,
  kBroadcastTo,
  kMatmul,
  // A layer's input has the wrong number of features.
  kFeatures,
  // The message lists only the sizes that a product pairs up, and no whole shapes.
  kPairedSizes,
  kReshape,
  kConcat,
  kStack,
  kChannels,
  kWindow,
  kEqual,
  // One shape must be how the other ends.
  kTrailing,
  kMask,
  // Saved weights against a model's, a pair of shapes for each.
  kWeights,
  // The same from llama.cpp: innermost axis first, and padded with ones.
  kGgmlWeights,
  // Two arrays must have as many samples.
  kSamples,
  kRank,
  kIndex,
  kAxis,
  kDType,
};

struct Cue {
  Cause cause;
  // The message says one of these, and also one of `along_with`, if it has any.
  Words phrases;
  Words along_with = {};
  // The words are common ones, so they count only if the message also shows what clashes.
  bool needs_clash = false;

  [[nodiscard]] bool matches(const Facts& facts) const;
};

// In the order to try them.
std::span<const Cue> all_cues();

// `log` is all that was pasted, and `kind` the name of the final exception.
Library guess_library(std::string_view log, std::string_view kind, const Facts& facts);

}  // namespace tensorspec::explain
