#pragma once

#include <string>
#include <vector>

#include "explain/advice/cure.h"
#include "explain/finding.h"
#include "explain/site.h"

namespace tensorspec::explain {

struct Advice {
  Cure cure;
  std::string description;
  // The operand that it gives a new shape, if any.
  std::optional<size_t> operand;
  Dims shape;
};

// Collects advice. What is said first comes first, so each rule starts from its best evidence.
//
// Text and code may hold {given} and {wanted}, the amounts that clash, and the user's names: {x}
// for the input, {y} for the labels, {out} for the model's output, {a} and {b} for the operands,
// and {layer}. Where a name is not known, a plain one stands in.
class Advisor {
 public:
  Advisor(const Finding& finding, const Facts& facts, const Site& site)
      : finding(finding), facts(facts), site(site), library(site.library) {}

  std::vector<Advice> advise();

  // The text has no full stop, since the code may follow it. A kind of cure is said only once.
  void say(Cure cure, std::string_view text, std::string_view code = {});
  // Dropped unless the rule holds once the operand has that shape.
  bool offer(Cure cure, size_t operand, Dims shape, std::string_view text,
             std::string_view code = {});
  // The same, but said without the shape where the rule can't tell.
  void offer_or_say(Cure cure, size_t operand, Dims shape, std::string_view text,
                    std::string_view code = {});
  // For when nothing shows why the sizes differ.
  void say_how_to_trace();

  [[nodiscard]] bool has_advice() const { return !advice_.empty(); }
  [[nodiscard]] bool says(Words phrases) const { return facts.says(phrases); }
  [[nodiscard]] bool is_torch() const { return library == Library::kTorch; }
  // The amounts that clash, in the order of `Finding::amounts`, or 0.
  [[nodiscard]] int64_t given() const { return finding.amounts ? (*finding.amounts)[0] : 0; }
  [[nodiscard]] int64_t wanted() const { return finding.amounts ? (*finding.amounts)[1] : 0; }
  [[nodiscard]] int64_t lesser() const { return std::min(given(), wanted()); }
  [[nodiscard]] int64_t greater() const { return std::max(given(), wanted()); }
  // The first axis that the message names.
  [[nodiscard]] std::optional<int64_t> stated_axis() const;
  // The index among the operands of one of the clashing pair.
  [[nodiscard]] size_t operand(size_t side) const {
    return finding.pair ? (*finding.pair)[side] : side;
  }
  // The user's name for that one, in code.
  [[nodiscard]] std::string name(size_t side) const;
  // The model is trained already, so it is the data that must change.
  [[nodiscard]] bool is_model_fixed() const;

  const Finding& finding;
  const Facts& facts;
  const Site& site;
  const Library library;

 private:
  void advise_by_cause();
  [[nodiscard]] bool would_fix(size_t operand, const Dims& shape) const;
  [[nodiscard]] std::string filled(std::string_view text) const;
  [[nodiscard]] std::string sentence(std::string_view text, std::string_view code) const;

  std::vector<Advice> advice_;
};

// Each is in the file of its subject.
using Advise = void(Advisor& advisor);
Advise advise_on_emptiness, advise_by_tips, advise_on_broadcast, advise_on_assignment,
    advise_on_product, advise_on_features, advise_on_channels, advise_on_window, advise_on_norm,
    advise_on_reshape, advise_on_concat, advise_on_stack, advise_on_equality, advise_on_samples,
    advise_on_frame, advise_on_state, advise_on_attention_mask, advise_on_labels, advise_on_input,
    advise_on_ranks, advise_on_index, advise_on_axis, advise_on_dtypes, advise_on_devices,
    advise_on_weights, advise_on_keys;

// For a size that is wrong for a model which may be trained already.
void say_to_match_features(Advisor& advisor, Dim count);
// `a += b` has to be `a = a + b`.
void say_not_to_update_in_place(Advisor& advisor, std::string_view why);

}  // namespace tensorspec::explain
