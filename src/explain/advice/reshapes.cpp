#include <algorithm>

#include "explain/advice/images.h"
#include "ops/align.h"

namespace tensorspec::explain {
namespace {

// How many elements there are.
int64_t count_elements(const Advisor& advisor) {
  if (advisor.finding.amounts) return advisor.given();
  const auto& numbers = advisor.facts.numbers;
  return numbers.size() == 1 && numbers[0].role == StatedNumber::Role::kSize ? numbers[0].value : 0;
}

bool has_square(DimSpan dims) {
  return std::ranges::adjacent_find(dims, [](Dim a, Dim b) { return a == b && a.exceeds(15); }) !=
         dims.end();
}

// The counts are those of one image with two different numbers of colours.
void advise_on_colours(Advisor& advisor, DimSpan target) {
  const bool may_be_image = target.empty() ? advisor.lesser() >= 256 : has_square(target);
  if (!may_be_image || !advisor.finding.amounts) return;
  const auto stated = std::ranges::find_if(target, [](Dim dim) { return dim.is(3) || dim.is(4); });
  for (const int64_t wanted : {1, 3, 4}) {
    if (!target.empty() && wanted != (stated == target.end() ? 1 : stated->size())) continue;
    for (const int64_t given : {1, 3, 4}) {
      if (advisor.wanted() % wanted == 0 && advisor.wanted() / wanted * given == advisor.given() &&
          (given != 4 || wanted != 1))
        return say_to_convert_colours(advisor, given, wanted);
    }
  }
}

}  // namespace

void advise_on_reshape(Advisor& advisor) {
  if (advisor.says({"divide axis"})) {
    advisor.say(Cure::kResizeData,
                "Resize, pad or crop the data to a multiple of the chunk's size");
    return advisor.say(Cure::kFixAxis, "Or give the pattern a size that divides that axis");
  }
  if (advisor.says({"calling reshape call"}) || advisor.says({"total size of new array"})) {
    advisor.say(
        Cure::kReshape,
        "Give `Reshape` sizes that multiply to what the layer before it gives, without the batch");
    return advisor.say(Cure::kResizeLayer,
                       "Or have the layer before it give as many values as the new shape holds");
  }
  const auto& operands = advisor.finding.operands;
  const size_t place = operands.size() == 2 && !advisor.says({"with input shapes"}) ? 1 : 0;
  const DimSpan target = operands.empty() ? DimSpan() : operands[place].dims;
  const int64_t count = count_elements(advisor);
  advise_on_colours(advisor, target);
  if (advisor.says({"requires a multiple of"}) || advisor.facts.message.contains("/flatten"))
    advisor.say(Cure::kResizeData,
                "If a `Flatten` raised this, the images have another size than the model was built "
                "for. Resize them to that");
  if (target.size() > 1 && count > 0) {
    const DimSpan sample = target.subspan(1);
    const auto each = is_fully_known(sample) ? checked_product(sample) : std::nullopt;
    // With a whole multiple, it is as likely that each sample is larger, and -1 would hide that.
    const bool is_multiple = advisor.wanted() > 0 && count % advisor.wanted() == 0;
    if (each > 0 && count % *each == 0 && !is_multiple && !target[0].is(1) &&
        target[0] != target[1]) {
      advisor.offer(Cure::kReshape, place, ops::with_axis(sample, 0, Dim(count / *each)),
                    "If the first size counts the samples, let it be worked out",
                    code_to_reshape(advisor.library, "{x}", ops::with_axis(sample, 0, Dim())));
      if (advisor.is_torch() && count < advisor.wanted())
        advisor.say(Cure::kBatchSize,
                    "If every batch must be full, give the `DataLoader` `drop_last=True`");
    } else if (has_square(target) && target.size() > 2 && !advisor.is_torch() &&
               advisor.finding.amounts) {
      advisor.say(Cure::kResizeData,
                  "A reshape can't change an image's size. Resize the image first");
    } else if (target.size() == 2 && advisor.is_torch()) {
      advisor.say(Cure::kReshape,
                  "To flatten each sample, keep the batch and let the rest be worked out, with "
                  "`{x}.flatten(1)`. The next layer must then take that many features");
    }
  }
  advisor.say(Cure::kReshape,
              "Take the sizes from the tensor's own shape, and not from numbers that held for "
              "another input");
  advisor.say(Cure::kResizeData,
              "If the sizes are right, the input is not: resize, pad or cut it to what the code "
              "was written for");
}

}  // namespace tensorspec::explain
