#include "explain/advice/images.h"
#include "explain/advice/layouts.h"

namespace tensorspec::explain {
namespace {

bool offer_unit_axis(Advisor& advisor) {
  if (!advisor.finding.pair) return false;
  const size_t few = advisor.finding.dims_of(0).size() < advisor.finding.dims_of(1).size() ? 0 : 1;
  const bool is_added = offer_to_add_axis(advisor, few, advisor.name(few));
  return offer_to_drop_axis(advisor, 1 - few, advisor.name(1 - few)) || is_added;
}

}  // namespace

void advise_on_concat(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  if (offer_unit_axis(advisor)) return;
  if (finding.is_of_ranks)
    advisor.say(Cure::kAddAxis, "They need as many axes, so give the one with fewer an axis of 1",
                code_to_add_axis(advisor.library, "x", -1));
  const bool has_shapes = finding.pair && finding.marks.size() == 2;
  const bool may_be_maps = has_shapes
                               ? finding.dims_of(0).size() > 3
                               : advisor.says({"except in dim"}) && advisor.stated_axis() == 1;
  if (may_be_maps && is_rounding_of(advisor.lesser(), advisor.greater()))
    say_to_even_out_maps(advisor);
  if (has_shapes && agree(finding.dims_of(0), finding.dims_of(1), finding.marks[0].axis))
    advisor.say(Cure::kFixAxis, cat("They differ only along axis ", finding.marks[0].axis,
                                    ", so they can be joined along that one"));
  if (may_be_maps && (advisor.greater() == 2 * advisor.lesser() || has_shapes))
    advisor.say(
        Cure::kResizeLayer,
        "If these are two branches of a network, give them the same strides, poolings and padding");
  const bool is_default_axis =
      advisor.site.step.contains("cat") && !advisor.site.line_has({"dim=", "axis="});
  const auto check_axis = [&] {
    advisor.say(Cure::kFixAxis,
                "Check the axis that they are joined on. To put features side by side, it is 1 or "
                "-1, and the default is often 0");
  };
  if (is_default_axis || (advisor.says({"except in dim"}) && advisor.stated_axis() == 0)) {
    check_axis();
    advisor.say(Cure::kResizeData,
                "If they are sequences or images of different sizes, pad or resize them first");
  }
  // NumPy names the axis that differs.
  if (advisor.says({"but along dimension"}) && advisor.stated_axis() == 0)
    advisor.say(Cure::kMatchSamples,
                "Side by side, they need as many rows. Take them from the same samples");
  advisor.say_how_to_trace();
  check_axis();
}

void advise_on_stack(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  const bool is_batch = advisor.site.part == Part::kBatching;
  if (finding.pair && !offer_unit_axis(advisor)) advise_on_images(advisor, 1);
  const bool differ_in_length = finding.pair && finding.dims_of(0).size() > 1 &&
                                agree(finding.dims_of(0), finding.dims_of(1), 0);
  if (differ_in_length && !advisor.site.step.empty())
    advisor.say(Cure::kChangeOperation,
                "They differ only in their first size. To put them end to end, concatenate them");
  advisor.say(Cure::kResizeData,
              "If these are the samples of a batch, resize, crop or pad each to one shape first");
  if (!is_batch && !differ_in_length) advisor.say_how_to_trace();
  advisor.say(Cure::kChangeOperation,
              is_batch && advisor.is_torch()
                  ? "If they must differ, as boxes do, give the `DataLoader` a `collate_fn` that "
                    "leaves them as a list"
                  : "If they should lie end to end, concatenate them instead");
}

}  // namespace tensorspec::explain
