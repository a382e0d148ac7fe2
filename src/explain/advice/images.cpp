#include "explain/advice/images.h"

#include <algorithm>
#include <cmath>

namespace tensorspec::explain {
namespace {

struct Image {
  std::array<Dim, 2> sides;
  int64_t colours;
};

// The last two or three axes, if they could be an image's.
std::optional<Image> as_image(DimSpan dims, bool has_colours) {
  if (dims.size() < (has_colours ? 3U : 2U)) return std::nullopt;
  const auto between = [&](size_t from_end, Dim colours) -> std::optional<Image> {
    const DimSpan sides = dims.last(from_end);
    if (!sides[0].exceeds(4) || !sides[1].exceeds(4) || !is_count_of_colours(colours.size()))
      return std::nullopt;
    return Image{{sides[0], sides[1]}, colours.size()};
  };
  if (!has_colours) return between(2, Dim(1));
  const auto channels_last = between(3, dims.back());
  return channels_last ? channels_last : between(2, dims.last(3)[0]);
}

const char* name_of_colours(int64_t count) {
  return count == 1 ? "grey" : count == 3 ? "RGB" : "RGBA";
}

}  // namespace

void say_to_convert_colours(Advisor& advisor, int64_t given, int64_t wanted) {
  advisor.say(Cure::kConvertChannels,
              cat("An image is ", name_of_colours(given), " where ", name_of_colours(wanted),
                  " is wanted. Convert the images as they are loaded"));
}

void say_to_even_out_maps(Advisor& advisor) {
  advisor.say(Cure::kResizeData,
              "If these are feature maps, a stride, a pooling or a missing padding has left "
              "{given} in one and {wanted} in the other. "
              "Crop, pad or resize one to the other, or use an input that halves evenly");
}

std::optional<int64_t> side_of_square(int64_t values) {
  const auto side = std::llround(std::sqrt(static_cast<double>(std::max<int64_t>(values, 0))));
  return side * side == values ? std::optional<int64_t>(side) : std::nullopt;
}

bool advise_on_images(Advisor& advisor, size_t side) {
  const Dims& own_dims = advisor.finding.dims_of(side);
  const Dims& other_dims = advisor.finding.dims_of(1 - side);
  const auto own = as_image(own_dims, own_dims.size() >= other_dims.size());
  const auto other = as_image(other_dims, other_dims.size() >= own_dims.size());
  if (!own || !other) return false;
  const bool is_same_size = own->sides == other->sides;
  const bool is_same_rank = own_dims.size() == other_dims.size();
  const bool needs_colours = own->colours != other->colours && (is_same_size || is_same_rank);
  const bool needs_resizing = !is_same_size && is_same_rank;
  if (needs_colours && advisor.finding.cause == Cause::kStack)
    advisor.say(Cure::kConvertChannels, cat("One image is ", name_of_colours(own->colours),
                                            " and another ", name_of_colours(other->colours),
                                            ". Convert them all to one mode as they are loaded"));
  if (needs_colours) say_to_convert_colours(advisor, own->colours, other->colours);
  if (needs_resizing)
    advisor.say(Cure::kResizeData,
                cat("An image of ", own->sides[0].size(), " × ", own->sides[1].size(),
                    " meets one of ", other->sides[0].size(), " × ", other->sides[1].size(),
                    ". Resize or crop them to one size"));
  return needs_colours || needs_resizing;
}

}  // namespace tensorspec::explain
