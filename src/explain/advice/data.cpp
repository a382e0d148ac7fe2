#include "explain/advice/advisor.h"

#include <algorithm>

namespace tensorspec::explain {
namespace {

using enum DType;

// Which of the pair is the labels. Keras 2 names neither, and prints them first.
std::optional<size_t> side_of_labels(const Advisor& advisor) {
  const auto& operands = advisor.finding.operands;
  if (advisor.facts.says({"checking target", "checking model target"})) return 1;
  for (const size_t side : {0, 1}) {
    if (operands[advisor.operand(side)].follows({"target shape", "labels shape", "target size",
                                                 "target size torch size", "labels size",
                                                 "y true shape", "target array with shape"}))
      return side;
  }
  if (advisor.facts.says({"logits and labels"})) return 1;
  return advisor.facts.says({"shapes @ and @ are incompatible"}) &&
                 advisor.finding.dims_of(1).size() == 2
             ? std::optional(0)
             : std::nullopt;
}

void suggest_cast(Advisor& advisor, std::string_view why, DType to) {
  advisor.say(cat(why, ": ", in_backticks(code_to_cast(advisor.library, "x", to)), "."));
}

}  // namespace

bool advise_on_labels(Advisor& advisor) {
  if (advisor.facts.says({"target batch size", "labels must have the same first"})) {
    advisor.say(
        "The model's output and the labels have different numbers of rows. A reshape with -1 as "
        "its first size may have changed the batch; flatten from axis 1 instead.");
    if (advisor.library != Library::kTorch)
      advisor.say(
          "If the labels are one-hot, use `categorical_crossentropy`, and not the sparse loss.");
    return true;
  }
  const auto side = advisor.finding.pair ? side_of_labels(advisor) : std::nullopt;
  if (!side) return false;
  const Dims& labels = advisor.finding.dims_of(*side);
  const Dims& output = advisor.finding.dims_of(1 - *side);
  if (labels.empty() || output.empty()) return false;
  const bool is_torch = advisor.library == Library::kTorch;
  const bool are_numbers =
      labels.size() + 1 == output.size() || (labels.size() == output.size() && labels.back().is(1));
  if (are_numbers && output.back().exceeds(1) &&
      (labels.size() < 3 || labels.size() == output.size())) {
    advisor.say(cat("The labels look like class numbers, and this loss wants one-hot rows. Use ",
                    is_torch ? "`nn.CrossEntropyLoss`" : "`sparse_categorical_crossentropy`", "."));
    advisor.offer(
        cat("Or make the labels one-hot: ",
            in_backticks(cat(is_torch ? "F.one_hot(y, " : "keras.utils.to_categorical(y, ",
                             to_string(output.back()), is_torch ? ").float()" : ")")),
            "."),
        advisor.operand(*side), output);
  } else if (labels.size() == output.size() && labels.back() != output.back()) {
    Dims fitted = output;
    fitted.back() = labels.back();
    advisor.offer(cat("Give the last layer ", to_string(labels.back()),
                      " units, one for each column of the labels."),
                  advisor.operand(1 - *side), fitted);
  } else if (labels.size() < output.size()) {
    advisor.say(
        "The output has axes that the labels lack. Flatten or pool before the last layer, and drop "
        "`return_sequences=True` from the last recurrent one.");
  }
  return advisor.has_advice();
}

void advise_on_index(Advisor& advisor) {
  const Facts& facts = advisor.facts;
  if (advisor.finding.cause == Cause::kAxis)
    return advisor.say(
        "The tensor has fewer axes than the code expects. Look for a missing batch axis, or an "
        "earlier squeeze or reduction; -1 always means the last axis.");
  if (facts.says({"label", "target", "classes"}))
    return advisor.say(
        "Labels must run from 0 to one less than the last layer's units. If they start at 1, "
        "subtract 1; otherwise give that layer a unit for every class.");
  if (facts.says({"embedding", "in self", "gather", "resourcegather", "srcindex"}))
    return advisor.say(
        "If this is an embedding, it needs a row for every id: make it one larger than the "
        "largest. For position embeddings, cut the input to the model's length.");
  if (advisor.finding.amounts && advisor.given() == advisor.wanted())
    advisor.say(cat("The last position is ", advisor.wanted() - 1,
                    ", so a loop or a 1-based number probably goes one too far."));
  advisor.say(
      "Check that the index is meant for this axis, and that the tensor is as long as when the "
      "index was computed.");
}

void advise_on_dtypes(Advisor& advisor) {
  const Facts& facts = advisor.facts;
  if (!advisor.finding.dtypes) {
    if (facts.says({"indices"})) return suggest_cast(advisor, "Indices must be integers", kInt64);
    return suggest_cast(advisor, "Convert the input to a dtype that it takes, most often float32",
                        kFloat32);
  }
  const DType given = advisor.finding.dtypes->front();
  const DType wanted = advisor.finding.dtypes->back();
  const auto has = [&](DType type) { return given == type || wanted == type; };
  if (facts.says({"output type", "cast ufunc", "output from"}))
    return advisor.say(cat("An update in place cannot change ", name_of(wanted), " into ",
                           name_of(given), ". Write `x = x * y` for `x *= y`, or convert first: ",
                           in_backticks(code_to_cast(advisor.library, "x", given)), "."));
  if (has(kFloat64) && has(kFloat32))
    return suggest_cast(
        advisor, "The float64 usually comes from NumPy, whose default it is. Convert that data",
        kFloat32);
  if (has(kUInt8) && has(kFloat32))
    return suggest_cast(advisor,
                        "The uint8 is probably an image as it was loaded. Convert it, then scale "
                        "it as the model expects",
                        kFloat32);
  if (is_floating(given) && is_floating(wanted))
    return advisor.say(
        cat("The weights and the input have different precisions. Convert the input to the "
            "weights' dtype, as in ",
            in_backticks(code_to_cast(advisor.library, "x", wanted)),
            advisor.library == Library::kTorch ? ", or run under `torch.autocast`." : "."));
  const bool is_stated = std::ranges::any_of(facts.dtypes, &StatedDType::is_expected);
  if (advisor.library == Library::kTorch && wanted == kInt64 && is_stated) {
    suggest_cast(advisor, "If these are class labels or indices, convert them", kInt64);
    if (is_floating(given))
      suggest_cast(advisor, "If integer data goes into a layer, convert that data instead", given);
    return;
  }
  const bool prefers_given =
      is_floating(given) && (!is_stated || advisor.library == Library::kTensorFlow);
  const DType to = prefers_given ? given : wanted;
  suggest_cast(advisor, cat("Convert the ", name_of(prefers_given ? wanted : given), " tensor"),
               to);
}

}  // namespace tensorspec::explain
