#pragma once

// Sizes that look like those of images, or of the feature maps that are made of them.

#include "explain/advice/advisor.h"

namespace tensorspec::explain {

// Grey, colour, or colour with alpha.
constexpr bool is_count_of_colours(int64_t size) { return size == 1 || size == 3 || size == 4; }
void say_to_convert_colours(Advisor& advisor, int64_t given, int64_t wanted);

// The size that a stride, a pooling or a missing padding leaves of another.
constexpr bool is_rounding_of(int64_t lesser, int64_t greater) {
  return lesser > 4 && greater - lesser <= (lesser > 16 ? 4 : 2);
}
// For two sizes of feature maps, of which one may be the other's rounding.
void say_to_even_out_maps(Advisor& advisor);

// The side of a square image with so many values in each channel.
std::optional<int64_t> side_of_square(int64_t values);

// Gives advice, and true, if both shapes look like images, with other channels or of another size.
// `side` is the one of the pair that may change.
bool advise_on_images(Advisor& advisor, size_t side);

}  // namespace tensorspec::explain
