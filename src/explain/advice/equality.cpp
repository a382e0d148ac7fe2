#include "explain/advice/images.h"
#include "explain/advice/layouts.h"

namespace tensorspec::explain {
namespace {

void advise_on_picture(Advisor& advisor, const Dims& dims) {
  if (dims.size() == 3 && (dims[0].is(3) || dims[0].is(4)))
    return advisor.say(Cure::kTranspose, "`imshow` takes the channels last",
                       "np.moveaxis(np.asarray({x}), 0, -1)");
  if (dims.size() < 2)
    return advisor.say(Cure::kReshape, "The image is flat. Reshape it to its height and width");
  advisor.say(Cure::kDropAxis,
              "`imshow` takes one image, of [height, width] or [height, width, channels]. Pick one "
              "sample or channel, or squeeze the axes of 1");
}

}  // namespace

void advise_on_equality(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  if (advisor.says({"hidden"}) && advisor.is_torch()) return advise_on_state(advisor);
  if (advisor.says({"attn mask", "key padd", "attention mask"}))
    return advise_on_attention_mask(advisor);
  if (advisor.says({"for image data"}) && !finding.operands.empty())
    return advise_on_picture(advisor, finding.operands[0].dims);
  if (advisor.site.part == Part::kDataFrame) return advise_on_frame(advisor);
  if (advisor.says({"incompatible with the layer", "incompatible with layer", "when checking",
                    "invalid input shape", "cannot feed", "cannot set tensor",
                    "dimensions for input", "signature", "tensorspec"}))
    return advise_on_input(advisor);
  if (advisor.says({"number of channels", "channel size"})) return advise_on_norm(advisor);
  if (advisor.says({"same first dimension", "batch dimensions", "batch size", "vmap",
                    "dimensions # and # are not compatible"}))
    return advise_on_samples(advisor);
  if (finding.pair) {
    for (const size_t side : {0, 1}) {
      if (finding.operands[advisor.operand(side)].is_expected) continue;
      if (offer_to_add_axis(advisor, side, "x") || offer_to_drop_axis(advisor, side, "x")) continue;
      offer_to_transpose(advisor, side, "x");
    }
    advise_on_images(advisor, 0);
  }
  advisor.say_how_to_trace();
  if (!finding.marks.empty() && finding.marks[0].axis == 0) advise_on_samples(advisor);
}

}  // namespace tensorspec::explain
