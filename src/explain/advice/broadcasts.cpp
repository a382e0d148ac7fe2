#include <algorithm>
#include <bit>

#include "explain/advice/images.h"
#include "explain/advice/layouts.h"
#include "ops/align.h"

namespace tensorspec::explain {
namespace {

// A sensible fix makes one shape fit inside the other, and does not make an outer product.
bool keeps_the_size(const Fix& fix, const std::array<Shape, 2>& pair) {
  const auto result = ops::broadcast(std::array{Shape(fix.shape), pair[1 - fix.operand]});
  const Shape& other = pair[1 - fix.operand];
  return fix.kind != Fix::Kind::kPairUp && result &&
         (*result == fix.shape || ops::broadcast_to(fix.shape, other));
}

void offer_rearrangements(Advisor& advisor) {
  const std::array<Shape, 2> pair = {advisor.finding.dims_of(0), advisor.finding.dims_of(1)};
  Dims unused;
  const auto conflict = broadcast_into(pair, unused);
  if (!conflict) return;
  for (const Fix& fix : find_fixes(pair, *conflict)) {
    const Dims& own = advisor.finding.dims_of(fix.operand);
    const bool is_transpose = fix.kind == Fix::Kind::kTranspose;
    const bool is_target = advisor.finding.cause == Cause::kBroadcastTo && fix.operand == 1;
    const bool moves_batch = is_transpose && !own[0].known() && fix.sources[0] != 0;
    if (!keeps_the_size(fix, pair) || is_target || moves_batch) continue;
    advisor.offer(
        is_transpose                      ? Cure::kTranspose
        : fix.kind == Fix::Kind::kAddAxes ? Cure::kAddAxis
                                          : Cure::kReshape,
        advisor.operand(fix.operand), fix.shape,
        cat(is_transpose ? "Transpose " : "Reshape ", to_string(own), " to ", to_string(fix.shape)),
        code_to_apply(advisor.library, advisor.name(fix.operand), fix));
  }
}

void advise_on_image_norm(Advisor& advisor) {
  if (advisor.given() > 16)
    advisor.say(Cure::kTranspose, "`Normalize` takes the channels first. Put `ToTensor` before it");
  if (advisor.given() == 4 && advisor.wanted() == 3) say_to_convert_colours(advisor, 4, 3);
  advisor.say(Cure::kResizeLayer,
              "Give `Normalize` one mean and one deviation for each channel that the image has");
  if (advisor.lesser() == 1) say_to_convert_colours(advisor, 1, advisor.greater());
}

bool advise_on_positions(Advisor& advisor) {
  const Site& site = advisor.site;
  const auto names_positions = [](std::string_view code) {
    return has_name_part(code, {"pe"}) ||
           (has_name_part(code, {"pos", "position", "positional"}) &&
            has_name_part(code, {"emb", "embed", "embedding", "embeddings", "enc", "encoding"}));
  };
  const bool is_too_long = site.is_within({"/transformers/"}) && advisor.stated_axis() == 1 &&
                           advisor.lesser() >= 512 &&
                           std::has_single_bit(static_cast<uint64_t>(advisor.lesser()));
  const bool is_about_positions =
      names_positions(site.line) || names_positions(site.innermost_line) || is_too_long;
  if (!is_about_positions) return false;
  advisor.say(
      Cure::kResizeData,
      "The input has another length than the model's table of positions. Truncate the text, "
      "or resize the image, to what the model was made for");
  advisor.say(
      Cure::kResizeLayer,
      "If the model is your own, make that table long enough, and slice it to the input's length");
  return true;
}

void advise_on_feature_maps(Advisor& advisor, bool is_sum) {
  const auto mend_layers = [&] {
    advisor.say(Cure::kResizeLayer,
                "If these are two branches of a network, give them the same strides, and pad their "
                "convolutions so that they keep the size");
  };
  if (is_sum) mend_layers();
  say_to_even_out_maps(advisor);
  mend_layers();
}

void say_to_match_channels(Advisor& advisor) {
  advisor.say(
      Cure::kResizeLayer,
      "The branches have {given} and {wanted} channels. Give the shortcut a 1 × 1 convolution");
}

void say_to_match_batches(Advisor& advisor) {
  advisor.say(Cure::kMatchSamples,
              "If axis 0 counts samples, take both from the same batch, and its size from the "
              "tensor itself, since the last batch is shorter");
}

void advise_from_line(Advisor& advisor, int64_t axis) {
  const Site& site = advisor.site;
  const bool compares = site.line_has({"==", ".eq("});
  const bool is_residual = site.line_names({"identity", "residual", "shortcut", "conv"});
  const bool is_attention =
      site.line_has({"masked_fill"}) || site.line_names({"scores", "attn", "att", "attention"});
  // A mask's batch axis meets the queries, which are axis 2 of [batch, heads, queries, keys].
  if (is_attention && site.line_names({"mask"}) && site.places.empty() && axis == 2)
    advisor.say(Cure::kAddAxis,
                "If the mask is [batch, keys], it needs axes for the heads and the queries",
                "mask[:, None, None, :]");
  if (is_attention && axis == 3 &&
      (site.line_names({"mask"}) || has_name_part(site.innermost_line, {"mask"})))
    return advisor.say(Cure::kMatchSizes,
                       "The mask has another length than the sequence. Make it from this batch's "
                       "length, or slice it to that");
  if (site.step == "*" && has_name_part(site.operands[1], {"mask"}) && axis > 0)
    advisor.say(Cure::kAddAxis,
                "If the mask has one flag for each step, it needs an axis for the features",
                code_to_add_axis(advisor.library, "{b}", -1));
  if (compares && site.line_names({"argmax", "max"}))
    advisor.say(Cure::kFixAxis,
                "Take the largest score along the axis of classes, which is usually 1");
  if (compares && axis == 1)
    advisor.say(Cure::kMatchLabels,
                "Compare class numbers with class numbers: take `argmax(1)` of scores or one-hot "
                "rows first");
  const bool reduces =
      site.line_has({".norm(", ".sum(", ".mean(", ".std(", ".max("}) && !site.line_has({"keepdim"});
  if (reduces && axis > 0 && !compares)
    advisor.say(Cure::kAddAxis,
                "If a reduction has dropped an axis of one operand, keep it with `keepdim=True`");
  if (axis >= 2 && (is_rounding_of(advisor.lesser(), advisor.greater()) ||
                    advisor.greater() == 2 * advisor.lesser()))
    advise_on_feature_maps(advisor, is_residual);
  if (axis == 1 && is_residual) say_to_match_channels(advisor);
  if (axis == 0 && site.line_names({"batch", "label", "labels", "target", "targets"}))
    say_to_match_batches(advisor);
}

// With no traceback, some pairs of sizes still point to where such errors mostly come from.
void mention_usual_causes(Advisor& advisor, int64_t axis) {
  if (axis == 0 && advisor.wanted() == 3 && advisor.given() == 4)
    advisor.say(Cure::kConvertChannels,
                "If this comes from `Normalize`, an image has a fourth channel: load it with "
                "`.convert(\"RGB\")`");
  if (axis == 0 && advisor.wanted() == 3 && advisor.given() > 64)
    advisor.say(Cure::kTranspose,
                "If this comes from `Normalize`, the image's channels must come first");
  if (axis == 1 && advisor.lesser() == 512)
    advisor.say(Cure::kResizeData,
                "If 512 is the longest text that the model takes, truncate the input");
  const bool may_be_classes =
      advisor.lesser() <= 20 && advisor.lesser() % 8 != 0 && advisor.greater() >= 16;
  if (axis == 1 && may_be_classes)
    advisor.say(Cure::kMatchLabels,
                "If these are a score for each class and a batch of class numbers, use a "
                "cross-entropy loss, or compare the scores' `argmax(1)`");
}

// PyTorch gives two sizes and their axis, but no shapes.
void advise_from_sizes(Advisor& advisor) {
  const int64_t axis = advisor.stated_axis().value_or(-1);
  advise_from_line(advisor, axis);
  advisor.say_how_to_trace();
  if (advisor.site.line.empty()) mention_usual_causes(advisor, axis);
  if (axis == 0) say_to_match_batches(advisor);
  if (axis > 0)
    advisor.say(Cure::kAddAxis,
                "If one tensor holds a value for each row of the other, give it a last axis of 1");
}

// An image against a value for each of its channels.
void advise_on_pixels(Advisor& advisor, const Dims& image, const Dims& pixel) {
  if (image.size() == 3 && image[0].exceeds(16) && image[1].exceeds(16) && pixel.size() == 1 &&
      is_count_of_colours(advisor.given()) && is_count_of_colours(advisor.wanted()))
    say_to_convert_colours(advisor, advisor.given(), advisor.wanted());
}

void mention_scaler(Advisor& advisor) {
  advisor.say(Cure::kMatchFeatures,
              "If this comes from a scaler, give it the same columns that it was fitted on");
}

void advise_on_update_in_place(Advisor& advisor) {
  const bool has_no_line = advisor.finding.pair && advisor.site.step.empty();
  const size_t rank = has_no_line ? advisor.finding.dims_of(0).size() : 0;
  // What stretches an image's channels in place is nearly always `Normalize`.
  if (rank == 3 && advisor.is_torch() && advise_on_images(advisor, 1))
    return advise_on_image_norm(advisor);
  say_not_to_update_in_place(advisor, "An update in place can't make its target grow");
  if (rank == 2 && !advisor.is_torch() &&
      advisor.finding.dims_of(0)[0] != advisor.finding.dims_of(0)[1])
    mention_scaler(advisor);
  advisor.say(Cure::kReshape,
              "If the result should not grow, one operand is a row and the other a column: give "
              "both the same shape");
}

}  // namespace

void say_not_to_update_in_place(Advisor& advisor, std::string_view why) {
  std::string_view symbol = advisor.site.step;
  if (strip_suffix(symbol, "=") && !advisor.site.operands[0].empty())
    return advisor.say(Cure::kCopy, cat(why, ". Make a new tensor"),
                       cat("{a} = {a} ", symbol, " {b}"));
  advisor.say(Cure::kCopy,
              cat(why, ". Make a new tensor, by writing `a = a + b` for `a += b`, and so on"));
}

void advise_on_broadcast(Advisor& advisor) {
  if (advisor.site.part == Part::kImageNorm) return advise_on_image_norm(advisor);
  if (advise_on_positions(advisor)) return;
  if (!advisor.finding.pair) return advise_from_sizes(advisor);
  const Dims& a = advisor.finding.dims_of(0);
  const Dims& b = advisor.finding.dims_of(1);
  if (a.size() == 2 && b.size() == 2 && a[1] == b[0] && a[1].exceeds(1) && a[0] != b[1] &&
      is_one_of(advisor.site.step, {"", "*", "multiply"}) && !advisor.says({"op add", "op sub"}))
    advisor.say(Cure::kChangeOperation,
                "These shapes suit a matrix product. If you meant one, `*` is not it",
                advisor.library == Library::kTensorFlowJs ? "tf.matMul(a, b)" : "{a} @ {b}");
  offer_rearrangements(advisor);
  advise_on_images(advisor, 0);
  advise_on_pixels(advisor, a, b);
  const size_t axis = advisor.finding.marks.empty() ? 0 : advisor.finding.marks[0].axis;
  const bool are_maps = a.size() == b.size() && a.size() >= 3 && advisor.library == Library::kKeras;
  if (are_maps && axis + 1 == a.size())
    say_to_match_channels(advisor);
  else if (are_maps)
    advise_on_feature_maps(advisor, true);
  advisor.say_how_to_trace();
  if (a.size() == b.size() && axis == 0)
    advisor.say(
        Cure::kMatchSamples,
        "If axis 0 counts samples, take both from the same split, and filter or shift them alike");
  if (advisor.library == Library::kNumPy && a.size() == 2 && b.size() == 1 &&
      advisor.site.line.empty())
    mention_scaler(advisor);
}

void advise_on_assignment(Advisor& advisor) {
  if (advisor.site.part == Part::kImageNorm) return advise_on_image_norm(advisor);
  if (advise_on_positions(advisor)) return;
  if (advisor.site.part == Part::kEstimator)
    return advisor.say(
        Cure::kMatchFeatures,
        "Give it the same columns that it was fitted on, or fit another on these alone");
  if (advisor.says({"output with shape", "output operand"}))
    return advise_on_update_in_place(advisor);
  if (advisor.finding.pair && !offer_to_drop_axis(advisor, 0, advisor.name(0))) {
    const Dims& target = advisor.finding.dims_of(1);
    if (!target.empty() && target.back().is(1)) offer_to_add_axis(advisor, 0, advisor.name(0));
    const Dims& value = advisor.finding.dims_of(0);
    // An old NumPy's way of failing to make one array of several.
    if (target.size() == 1 && value.size() > 1 && value[0] == target[0])
      advisor.say(
          Cure::kResizeData,
          "If this makes one array of many, they differ in shape. Resize or pad them to one");
    advise_on_images(advisor, 0);
    offer_rearrangements(advisor);
  }
  advisor.say_how_to_trace();
  if (advisor.site.line.empty()) mention_usual_causes(advisor, advisor.stated_axis().value_or(-1));
  advisor.say(Cure::kResizeData,
              "If the values are sequences or images of varying size, pad, cut or resize them to "
              "the target's");
}

}  // namespace tensorspec::explain
