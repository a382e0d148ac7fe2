#include "explain/advice/advisor.h"

#include <algorithm>

#include "ops/align.h"
#include "ops/matmul.h"

namespace tensorspec::explain {
namespace {

void offer_transposes(Advisor& advisor) {
  for (const size_t side : {1, 0}) {
    const Dims& dims = advisor.finding.dims_of(side);
    // An unknown size would fit anything.
    if (dims.size() < 2 || dims[dims.size() - (side == 0 ? 2 : 1)].unknown()) continue;
    const Dims swapped = ops::transposed(dims).value_or(Dims());
    const std::string code =
        code_to_swap_last_axes(advisor.library, side == 0 ? "a" : "b", dims.size());
    advisor.offer(cat("Transpose the ", side == 0 ? "first" : "second", " operand to ",
                      to_string(swapped), ": ", in_backticks(code), "."),
                  advisor.operand(side), swapped);
  }
}

// PyTorch shows a linear layer's input as a matrix, with all axes but the last run together.
void offer_flattening(Advisor& advisor, const Dims& input) {
  const int64_t width = advisor.given();
  const int64_t features = advisor.wanted();
  if (width < 2 || features % width != 0 || !input[0].exceeds(0)) return;
  const int64_t rows_per_sample = features / width;
  if (rows_per_sample < width || input[0].size() % rows_per_sample != 0) return;
  advisor.offer(
      "It looks as if images reach a linear layer unflattened. Write `x.flatten(1)` before it.",
      advisor.operand(0), {Dim(input[0].size() / rows_per_sample), Dim(features)});
}

// The input's channels are at the other end from where the layer looks.
bool offer_channel_order(Advisor& advisor) {
  for (const ops::Place mark : advisor.finding.marks) {
    const StatedShape& input = advisor.finding.operands[mark.operand];
    const size_t rank = input.dims.size();
    if (rank < 3 || input.is_near({"weight"}) || !input.dims[mark.axis].is(advisor.given()))
      continue;
    const bool wants_last = mark.axis + 1 == rank;
    std::vector<int> order = axes_in_order(rank);
    const auto first = order.begin() + (wants_last ? 1 : static_cast<ptrdiff_t>(mark.axis));
    std::rotate(first, wants_last ? first + 1 : order.end() - 1, order.end());
    Dims moved;
    for (const int axis : order) moved.push_back(input.dims[axis]);
    const char* layouts = wants_last ? "channels-first, and this layer takes channels-last: "
                                     : "channels-last, and this layer takes channels-first: ";
    if (advisor.offer(cat("The input is ", layouts,
                          in_backticks(code_to_transpose(advisor.library, "x", order)), "."),
                      mark.operand, moved))
      return true;
  }
  return false;
}

std::optional<int64_t> only_stated_count(const Facts& facts) {
  const bool is_clear =
      facts.numbers.size() == 1 && facts.numbers[0].role == StatedNumber::Role::kSize;
  return is_clear ? std::optional(facts.numbers[0].value) : std::nullopt;
}

}  // namespace

void advise_on_product(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  if (!finding.pair || advisor.facts.is_transposed[0] || advisor.facts.is_transposed[1]) {
    if (advisor.facts.says({"einsum"}))
      return advisor.say(
          "Each letter must stand for one size. Check that each operand's letters are in the order "
          "of its axes.");
    return advisor.say(cat(
        "Check which operand should be transposed, as in ",
        in_backticks(cat("a @ ", code_to_swap_last_axes(advisor.library, "b",
                                                        advisor.facts.says({"batch"}) ? 3 : 2))),
        ". If the second holds a layer's weights, that layer was made for another number of "
        "features."));
  }
  const Dims& a = finding.dims_of(0);
  const Dims& b = finding.dims_of(1);
  const bool is_linear = advisor.facts.says({"mat1", "m1 @"}) && a.size() == 2 && b.size() == 2;
  if (is_linear) offer_flattening(advisor, a);
  offer_transposes(advisor);
  if (b.size() != 2)
    return advisor.say(cat("Otherwise, find the step that gives ", advisor.given(),
                           " where the other has ", advisor.wanted(), "."));
  const std::string remedy =
      is_linear ? in_backticks(cat("nn.Linear(", advisor.given(), ", ", to_string(b[1]), ")"))
                : "its weights need that many rows";
  advisor.offer(cat("If this is a layer, it gets ", count_of(advisor.given(), "feature"),
                    " but was made for ", advisor.wanted(), ": ", remedy, "."),
                advisor.operand(1), {Dim(advisor.given()), b[1]});
}

void advise_on_features(Advisor& advisor) {
  if (advisor.facts.says({"input size"}))
    return advisor.say(cat("Make the layer with ",
                           in_backticks(cat("input_size=", advisor.given())),
                           ", and check that the features are on the last axis."));
  offer_channel_order(advisor);
  advisor.say(cat("Give it ", count_of(advisor.wanted(), "feature"),
                  ", as when it was built; or declare the input as the data really is, so that it "
                  "is built for ",
                  advisor.given(), "."));
  if (advisor.finding.operands.size() == 1 && advisor.finding.operands[0].dims.size() == 2)
    advisor.say(
        "After a `Flatten`, the number of features follows from the image's size, so every image "
        "must be resized as those in training were.");
}

void advise_on_channels(Advisor& advisor) {
  if (offer_channel_order(advisor) || !advisor.finding.amounts) return;
  const int64_t given = advisor.given();
  if (advisor.wanted() == 3 && (given == 1 || given == 4))
    advisor.say(cat("The images look ", given == 1 ? "grey" : "like RGBA",
                    "; convert them to RGB as they are loaded."));
  if (advisor.wanted() == 1 && given == 3)
    advisor.say("The images look like RGB; convert them to grey as they are loaded.");
  const bool is_torch = advisor.library == Library::kTorch;
  advisor.say(cat("Make the layer for the ", count_of(given, "channel"), " that reach it",
                  is_torch ? cat(": ", in_backticks(cat("in_channels=", given))) : "", "."));
  const auto& operands = advisor.finding.operands;
  if (is_torch && operands.size() == 2 && operands[1].dims.size() > 1 &&
      operands[1].dims[0].is(1) && advisor.wanted() == 1)
    advisor.say(
        cat("If ", given, " is the batch's size, the channel axis is missing: `x.unsqueeze(1)`."));
}

void advise_on_window(Advisor& advisor) {
  advisor.say(cat("Use a larger input, fewer strides and poolings before this layer, or ",
                  in_backticks(advisor.library == Library::kTensorFlow ? "padding=\"SAME\""
                                                                       : "padding=\"same\""),
                  " in the convolutions."));
  if (advisor.given() == 1 || advisor.given() == 3)
    advisor.say(cat("If the ", advisor.given(),
                    " is the number of channels, they are at the wrong end of the shape."));
}

void advise_on_reshape(Advisor& advisor) {
  const auto& operands = advisor.finding.operands;
  const auto count = advisor.finding.amounts ? advisor.given() : only_stated_count(advisor.facts);
  const size_t target = operands.size() == 2 && !advisor.facts.says({"with input shapes"}) ? 1 : 0;
  if (count && !operands.empty() && operands[target].dims.size() > 1) {
    const Dims& dims = operands[target].dims;
    const DimSpan sample = DimSpan(dims).subspan(1);
    const auto each = is_fully_known(sample) ? checked_product(sample) : std::nullopt;
    const int64_t wanted = advisor.wanted();
    if (wanted > 0 && (*count == 3 * wanted || *count == 4 * wanted))
      advisor.offer(
          cat("There are ", *count / wanted,
              " values for each place, as in an image with that many channels. Give them an axis."),
          target, ops::with_axis(dims, dims.size(), Dim(*count / wanted)));
    if (each > 0 && *count % *each == 0)
      advisor.offer(
          cat("If the first size is the batch's, let it be worked out: ",
              in_backticks(code_to_reshape(advisor.library, "x", ops::with_axis(sample, 0, Dim()))),
              "."),
          target, ops::with_axis(sample, 0, Dim(*count / *each)));
    if (dims.size() == 2 && !advisor.has_advice())
      advisor.say(cat("To flatten each sample, keep the batch and let the rest be worked out: ",
                      in_backticks(advisor.library == Library::kTorch ? "x.flatten(1)"
                                                                      : "x.reshape(len(x), -1)"),
                      ". The next layer must then take that many features."));
  }
  advisor.say(
      "Take the sizes from the tensor's own shape, and not from numbers that held for another "
      "input. To change an image's size, resize it.");
}

void advise_on_weights(Advisor& advisor) {
  if (advisor.finding.cause == Cause::kGgmlWeights)
    return advisor.say(
        "The file's settings and its weights disagree, often in the size of the vocabulary. "
        "Convert the model again with its own config and tokenizer, or update llama.cpp if the "
        "architecture is new.");
  advisor.say("Build the model with the settings that it was saved with.");
  if (advisor.finding.is_of_ranks || advisor.finding.operands.size() > 4) return;
  advisor.say(
      cat("If you changed this layer on purpose, as for another number of classes, leave its "
          "weights out",
          advisor.library == Library::kTorch
              ? ": delete their keys from the state dict, and load it with `strict=False`."
              : " when you load the rest."));
}

}  // namespace tensorspec::explain
