#include <bit>

#include "explain/advice/images.h"
#include "ops/matmul.h"

namespace tensorspec::explain {
namespace {

constexpr std::string_view kIfWritten = "If you wrote this product yourself, ";

void offer_to_turn_operand(Advisor& advisor, std::string_view when = "") {
  for (const size_t side : {1, 0}) {
    const Dims& dims = advisor.finding.dims_of(side);
    // An unknown size, such as a batch's, would fit anything.
    if (dims.size() < 2 || !is_fully_known(DimSpan(dims).last(2))) continue;
    const Dims swapped = ops::transposed(dims).value_or(Dims());
    if (advisor.offer(
            Cure::kTranspose, advisor.operand(side), swapped,
            cat(when, "transpose the ", side == 0 ? "first" : "second", " operand to ",
                to_string(swapped)),
            code_to_swap_last_axes(advisor.library, side == 0 ? "{a}" : "{b}", dims.size())))
      return;
  }
  const Dims& a = advisor.finding.dims_of(0);
  const Dims& b = advisor.finding.dims_of(1);
  if (a.size() == 2 && b.size() == 2 && a[0].exceeds(1) && a[0] == b[1] &&
      advisor.site.part != Part::kLinear)
    advisor.say(Cure::kTranspose,
                "They would fit the other way round, so check the operands' order");
}

// PyTorch shows a linear layer's input as a matrix, with all axes but the last run together.
void offer_flattening(Advisor& advisor, const Dims& input) {
  const int64_t width = advisor.given();
  const int64_t features = advisor.wanted();
  if (width < 1 || width >= features || !input[0].exceeds(0)) return;
  const int64_t rows = input[0].size();
  // The rows of square images, or of maps that were pooled to one value.
  const int64_t rows_per_sample = features / width;
  if (features % width == 0 && rows_per_sample % width == 0 && rows_per_sample >= 8 &&
      rows % rows_per_sample == 0 &&
      (rows > rows_per_sample || width == 1 || is_count_of_colours(rows / width)))
    advisor.offer(Cure::kFlatten, advisor.operand(0), {Dim(rows / rows_per_sample), Dim(features)},
                  "Images or feature maps seem to reach {layer} unflattened. Put `nn.Flatten()` or "
                  "`.flatten(1)` before it");
  else if (rows % width == 0 && rows > 1024 && width <= 64)
    advisor.say(Cure::kFlatten,
                "So many short rows suggest feature maps that were not flattened. If so, put "
                "`nn.Flatten()` before {layer}, and make it for all their values");
}

void offer_width(Advisor& advisor, std::string_view when) {
  const Dims& weights = advisor.finding.dims_of(1);
  if (weights.size() != 2) return;
  advisor.offer(
      Cure::kResizeLayer, advisor.operand(1), {Dim(advisor.given()), weights[1]},
      cat(when, " gets ", count_of(advisor.given(), "feature"), " but was made for {wanted}"),
      advisor.is_torch() ? cat("nn.Linear({given}, ", to_string(weights[1]), ")") : "");
}

void advise_on_linear_layer(Advisor& advisor, const Dims& input, bool is_certain) {
  const std::string_view subject = is_certain ? "{layer}" : "If this is a layer, it";
  if (input[0].is(1) && advisor.wanted() == 1)
    advisor.offer(Cure::kAddAxis, advisor.operand(0), {input[1], Dim(1)},
                  "If these are {given} samples of one feature, make them a column",
                  code_to_add_axis(advisor.library, "{x}", 1));
  if (input[1].is(1) && input[0].is(advisor.wanted()) && advisor.wanted() < 64)
    offer_to_turn_operand(advisor);
  if (advisor.is_torch()) offer_flattening(advisor, input);
  // `flatten(1)` makes [channels, height × width] of a single sample.
  const bool may_be_map = side_of_square(input[1].size()) > 2;
  if (may_be_map && input[0].exceeds(1) && checked_product(input) == advisor.wanted())
    advisor.say(Cure::kAddAxis, "If this is a single sample, give it a batch axis before the model",
                code_to_add_axis(advisor.library, "{x}", 0));
  if (advisor.given() == 3 * advisor.wanted() && side_of_square(advisor.wanted()) >= 16 &&
      !std::has_single_bit(static_cast<uint64_t>(advisor.wanted())))
    say_to_convert_colours(advisor, 3, 1);
  offer_width(advisor, subject);
  if (!is_certain) offer_to_turn_operand(advisor, kIfWritten);
  if (advisor.wanted() <= 256) return say_to_match_features(advisor, Dim(advisor.wanted()));
  advisor.say(Cure::kResizeData,
              "If the model is trained already and flattens an image, resize the image to the size "
              "that it was trained on");
}

}  // namespace

void advise_on_product(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  const Part part = advisor.site.part;
  if (part == Part::kEinsum) {
    advisor.say_how_to_trace();
    return advisor.say(Cure::kFixAxis,
                       "Each letter stands for one size, so check that each operand's letters are "
                       "in the order of its axes");
  }
  if (part == Part::kEstimator || advisor.site.is_within({"/statsmodels/"}))
    return advisor.say(Cure::kMatchFeatures,
                       "Give the model the columns that it was fitted on, any constant included");
  if (!finding.pair || advisor.facts.is_transposed[0] || advisor.facts.is_transposed[1]) {
    const bool is_untransposed =
        !advisor.site.step.empty() && !advisor.site.line_names({"t", "mt", "transpose", "permute"});
    if (!is_untransposed) advisor.say_how_to_trace();
    advisor.say(Cure::kTranspose,
                "If the second operand has its last two axes the other way round, transpose it",
                code_to_swap_last_axes(advisor.library, "{b}", advisor.says({"batch"}) ? 3 : 2));
    return advisor.say_how_to_trace();
  }
  const Dims& a = finding.dims_of(0);
  const Dims& b = finding.dims_of(1);
  const bool are_matrices = a.size() == 2 && b.size() == 2;
  // With no traceback, PyTorch's message is nearly always a linear layer's.
  const bool may_be_layer = advisor.says({"mat1", "m1 @"}) && advisor.site.step.empty();
  const bool has_layers_sizes =
      are_matrices && a != b && b[0].size() % 16 == 0 && b[1].size() % 16 == 0;
  if (are_matrices && may_be_layer && part != Part::kLinear && a[1] == b[1] && !has_layers_sizes)
    offer_to_turn_operand(advisor, kIfWritten);
  if (are_matrices && (part == Part::kLinear || may_be_layer))
    return advise_on_linear_layer(advisor, a, part == Part::kLinear);
  offer_to_turn_operand(advisor);
  if (a == b)
    advisor.say(Cure::kChangeOperation, "To multiply element by element, use `*` or `mul`");
  advisor.say_how_to_trace();
  offer_width(advisor, "If the second holds a layer's weights, that layer");
  if (b.size() == 1)
    advisor.say(Cure::kMatchFeatures,
                "If the second holds a model's coefficients, give the data the columns that it was "
                "fitted on, any constant included");
}

}  // namespace tensorspec::explain
