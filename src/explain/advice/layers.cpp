// A layer against the input that reaches it.

#include <algorithm>

#include "explain/advice/images.h"
#include "ops/rearrange.h"

namespace tensorspec::explain {
namespace {

// The stated shape of the layer's input, and the axis that is wrong.
std::optional<ops::Place> find_input(const Advisor& advisor) {
  for (const ops::Place mark : advisor.finding.marks) {
    const StatedShape& shape = advisor.finding.operands[mark.operand];
    if (!shape.is_near({"weight"}) && shape.dims[mark.axis].is(advisor.given())) return mark;
  }
  return std::nullopt;
}

// The input's channels are at the other end from where the layer looks.
void offer_channel_order(Advisor& advisor, ops::Place place) {
  const Dims& input = advisor.finding.operands[place.operand].dims;
  if (input.size() < 3) return;
  const bool wants_last = place.axis + 1 == input.size();
  std::vector<int> order = axes_in_order(input.size());
  const auto first = order.begin() + (wants_last ? 1 : static_cast<ptrdiff_t>(place.axis));
  std::rotate(first, wants_last ? first + 1 : order.end() - 1, order.end());
  advisor.offer(Cure::kTranspose, place.operand, ops::permute(input, order),
                wants_last ? "The input is channels-first, and this layer takes channels-last"
                           : "The input is channels-last, and this layer takes channels-first",
                code_to_transpose(advisor.library, "{x}", order));
}

void advise_on_batch_norm(Advisor& advisor) {
  const Site& site = advisor.site;
  const auto move_features = [&] {
    advisor.say(Cure::kTranspose,
                "If the input is [batch, steps, features], put the features on axis 1 for the "
                "norm, and back after it",
                "{x}.transpose(1, 2)");
  };
  if (site.line_names({"embed", "embedded", "embedding", "embeddings", "lstm", "gru", "rnn"}))
    move_features();
  advisor.say(Cure::kResizeLayer,
              "{layer} gets {given} channels on axis 1, but was made for {wanted}. If those are "
              "its features, make it with `num_features={given}`");
  move_features();
}

}  // namespace

void say_to_match_features(Advisor& advisor, Dim count) {
  advisor.say(Cure::kMatchFeatures, cat("If the model is trained already, give it the ",
                                        to_string(count), " features that it was trained on"));
}

void advise_on_norm(Advisor& advisor) {
  const auto& operands = advisor.finding.operands;
  if (advisor.finding.cause == Cause::kTrailing && !operands.empty()) {
    const Dims& input = operands.back().dims;
    if (input.size() > 2 && input[1].is(advisor.wanted()))
      advisor.say(Cure::kTranspose, "The features are on axis 1, and this norm takes them last",
                  "{x}.movedim(1, -1)");
  }
  advisor.say(Cure::kResizeLayer, "Make the norm for the size that its input has");
}

void advise_on_features(Advisor& advisor) {
  const Part part = advisor.site.part;
  if (advisor.says({"running mean"})) return advise_on_batch_norm(advisor);
  if (part == Part::kEstimator ||
      advisor.says({"features as input", "features per sample", "n features"})) {
    if (advisor.given() == 1 && advisor.is_model_fixed())
      advisor.say(Cure::kReshape, "If this is one sample, make it a row", "{x}.reshape(1, -1)");
    return advisor.say(Cure::kMatchFeatures,
                       "Give it the same columns that it was fitted on. Fit a vectorizer, an "
                       "encoder or a scaler once, and only `transform` new data with it");
  }
  if (advisor.says({"input size"})) {
    advisor.say(Cure::kResizeLayer,
                "{layer} gets {given} features at each step. Make it with `input_size={given}`");
    return advisor.wanted() == 1
               ? advisor.say(Cure::kAddAxis, "If each step is one number, add the axis of features",
                             "{x}.unsqueeze(-1)")
               : advisor.say(Cure::kTranspose, "Or, if those are steps, put the features last",
                             "{x}.transpose(1, 2)");
  }
  const bool is_flat =
      advisor.finding.operands.size() == 1 && advisor.finding.operands[0].dims.size() == 2;
  if (const auto place = find_input(advisor)) {
    offer_channel_order(advisor, *place);
    const DimSpan sample = DimSpan(advisor.finding.operands[place->operand].dims).subspan(1);
    if (is_fully_known(sample) && checked_product(sample) == advisor.wanted())
      advisor.say(
          Cure::kFlatten,
          "Each sample has the right number of values, over several axes. Flatten it",
          code_to_reshape(advisor.library, "{x}", std::array{Dim(), Dim(advisor.wanted())}));
  }
  if (is_flat && advisor.given() == 1)
    advisor.say(Cure::kAddAxis, "If this is one sample of {wanted} features, give it a batch axis",
                code_to_add_axis(advisor.library, "{x}", 0));
  const auto change_data = [&] {
    if (is_flat && advisor.lesser() > 256)
      advisor.say(Cure::kResizeData,
                  "After a `Flatten`, the number of features follows from the image's size. Resize "
                  "each image to the size that the model was built for");
    else
      say_to_match_features(advisor, Dim(advisor.wanted()));
  };
  if (advisor.is_model_fixed() || (is_flat && advisor.lesser() > 1024)) change_data();
  advisor.say(Cure::kResizeLayer,
              "{layer} gets {given} features but was made for {wanted}. Make it for {given}, or "
              "declare the model's input with the data's shape");
  change_data();
}

void advise_on_channels(Advisor& advisor) {
  if (!advisor.finding.amounts) return;
  const auto place = find_input(advisor);
  if (place) offer_channel_order(advisor, *place);
  // PyTorch takes an input with one axis too few for a single sample, and shows it with a batch
  // of 1.
  const bool may_lack_axis = advisor.is_torch() && place && place->axis == 1 &&
                             advisor.finding.operands[place->operand].dims[0].is(1);
  // A sequence's channels are no colours.
  const bool is_sequence =
      place && advisor.is_torch() && advisor.finding.operands[place->operand].dims.size() == 3;
  const bool are_colours =
      !is_sequence && is_count_of_colours(advisor.given()) && is_count_of_colours(advisor.wanted());
  if (are_colours) say_to_convert_colours(advisor, advisor.given(), advisor.wanted());
  if (may_lack_axis && advisor.wanted() == 1 && !are_colours)
    advisor.say(Cure::kAddAxis, "If {given} is the batch's size, the axis of channels is missing",
                "{x}.unsqueeze(1)");
  advisor.say(Cure::kResizeLayer,
              cat("Make {layer} for the ", count_of(advisor.given(), "channel"), " that it gets"),
              advisor.is_torch() ? "in_channels={given}" : "");
  if (may_lack_axis && advisor.wanted() == 3)
    advisor.say(Cure::kAddAxis,
                "If {given} is the batch's size, the images are grey, and lack an axis of channels",
                "{x}.unsqueeze(1).expand(-1, 3, -1, -1)");
}

void advise_on_window(Advisor& advisor) {
  const auto& operands = advisor.finding.operands;
  const auto has_colours_on = [&](size_t axis) {
    return !operands.empty() && operands[0].dims.size() == 4 &&
           is_count_of_colours(operands[0].dims[axis].size());
  };
  const bool has_channels_first =
      !advisor.is_torch() && has_colours_on(1) && operands[0].dims[2].exceeds(4);
  if (has_channels_first)
    advisor.say(Cure::kTranspose, "The input is channels-first, and this layer takes channels-last",
                code_to_transpose(advisor.library, "{x}", std::array{0, 2, 3, 1}));
  // The window fits the middle axes, so the layer must be sliding over the channels.
  const bool slides_over_channels =
      !advisor.finding.amounts && advisor.says({"pool size @"}) && has_colours_on(3);
  if (slides_over_channels)
    advisor.say(Cure::kTranspose,
                "The data is channels-last, and the layer seems to be set to channels-first. Check "
                "its `data_format`, and Keras's `image_data_format`");
  const auto enlarge = [&] {
    advisor.say(Cure::kResizeData,
                "The input has become too small for this layer. Resize the images, or pad the "
                "sequences, to a larger size");
  };
  // Keras gives one image an axis of channels, and takes its rows for the batch.
  if (advisor.is_model_fixed() && has_colours_on(2))
    advisor.say(Cure::kAddAxis, "If this is one image, give it a batch axis",
                code_to_add_axis(advisor.library, "{x}", 0));
  if (advisor.is_torch() || advisor.is_model_fixed()) enlarge();
  advisor.say(
      Cure::kResizeLayer,
      cat("Use a smaller window, fewer strides and poolings before this layer, or `padding=\"",
          advisor.library == Library::kTensorFlow ? "SAME" : "same", "\"` in the convolutions"));
  enlarge();
}

}  // namespace tensorspec::explain
