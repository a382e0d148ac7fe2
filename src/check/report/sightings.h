#pragma once

#include <unordered_map>

#include "check/report/loss.h"
#include "check/values/value.h"

namespace tensorspec::check {

// What a layer's parameters come to, with those of its parts.
struct Totals {
  std::optional<int64_t> parameters;
  std::optional<int64_t> bytes;

  bool operator==(const Totals&) const = default;
};

// One thing that an expression has been.
struct Sighting {
  std::string type;
  // Only while the program runs.
  std::optional<Value> value = std::nullopt;
  // Why no more is known of it.
  const Loss* cause = nullptr;
  // For a layer. The weights are its own, each as "bias: float32[10]".
  std::optional<Totals> totals = std::nullopt;
  std::vector<std::string> weights = {};
  bool is_guessed = false;
};

struct Sightings {
  // It drops a repeat, and all but the first few that differ.
  void add(Span span, Sighting sighting);
  // Where the program itself gives a value, one from a guess would only mislead.
  void drop_needless_guesses();

  std::unordered_map<Span, std::vector<Sighting>, Span::Hash> by_span;
};

}  // namespace tensorspec::check
