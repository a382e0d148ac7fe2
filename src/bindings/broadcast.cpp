// Runtimes make these calls once an operation, so they run the rules on the arguments where they
// lie. Only to put a failure into words, or for a wide size, do they copy them.

#include <emscripten/bind.h>

#include "bindings/shape_codes.h"
#include "broadcast/gradient.h"
#include "broadcast/mismatch.h"

namespace tensorspec::bindings {
namespace {

[[gnu::noinline, clang::minsize]] Status broadcast_copies(Arguments& arguments, Answer& answer) {
  add_shape(answer, TRY(broadcast_shapes(read_shapes(arguments))));
  return {};
}

[[gnu::noinline]] bool broadcast_any() {
  static std::vector<std::optional<SizeCodes>> shapes;
  Arguments arguments;
  Answer answer;
  shapes.clear();
  while (!arguments.at_end()) shapes.push_back(read_size_codes(arguments));
  const size_t rank = largest_rank(shapes);
  answer.add_small(all_ranked(shapes) ? kCoded - static_cast<int>(rank) : kAbsent);
  for (size_t depth = rank; depth > 0; --depth) {
    const auto size = broadcast_axis<SizeCode>(shapes, depth);
    if (!size) return answering<broadcast_copies>();
    answer.add_small(size->code);
  }
  return true;
}

// Two shapes of known rank need no list, and no care over the order of their unknown sizes.
[[gnu::always_inline]] bool broadcast_pair(SizeCodes longer, SizeCodes shorter) {
  Answer answer;
  int32_t& rank = answer.add_small(static_cast<int>(longer.size()));
  int32_t signs = 0;
  const SizeCode* own = longer.data();
#pragma clang loop unroll(disable)
  for (const SizeCode* end = own + longer.size() - shorter.size(); own != end; ++own)
    signs |= answer.add_small(own->code);
#pragma clang loop unroll(disable)
  for (const SizeCode other : shorter) {
    const auto size = broadcast_dim(*own++, other);
    if (!size) return answering<broadcast_copies>();
    signs |= answer.add_small(size->code);
  }
  if (signs < 0) rank = kCoded - rank;
  return true;
}

bool broadcast() {
  Arguments arguments;
  if (arguments.has_wide_numbers()) return answering<broadcast_copies>();
  if (arguments.at_end()) return broadcast_any();
  const auto x = read_size_codes(arguments);
  if (!x || arguments.at_end()) return broadcast_any();
  const auto y = read_size_codes(arguments);
  if (!y || !arguments.at_end()) return broadcast_any();
  return x->size() < y->size() ? broadcast_pair(*y, *x) : broadcast_pair(*x, *y);
}

struct KnownSize {
  int32_t size;

  [[nodiscard]] static bool unknown() { return false; }
  [[nodiscard]] bool is(int32_t other) const { return size == other; }
  [[nodiscard]] bool exceeds(int32_t other) const { return size > other; }
  bool operator==(const KnownSize&) const = default;
};

// The commonest call: two shapes of up to four known sizes, which come as parameters, padded with
// ones. False if they conflict; `broadcast` then says why.
bool broadcast_small(int32_t x0, int32_t x1, int32_t x2, int32_t x3, int32_t y0, int32_t y1,
                     int32_t y2, int32_t y3) {
  Answer answer;
  const auto add = [&](int32_t x, int32_t y) {
    const auto result = broadcast_dim(KnownSize{x}, KnownSize{y});
    if (result) answer.add_small(result->size);
    return result.has_value();
  };
  return add(x0, y0) && add(x1, y1) && add(x2, y2) && add(x3, y3);
}

[[gnu::noinline, clang::minsize]] Status gradient_of_copies(Arguments& arguments, Answer& answer) {
  const Shape x = read_shape(arguments);
  for (const Axes& axes : TRY(gradient_axes(x, read_shape(arguments)))) {
    answer.add(std::ssize(axes));
    for (const int axis : axes) answer.add_small(axis);
  }
  return {};
}

[[gnu::always_inline]] void add_summed_axes(Answer& answer, SizeCodes own, SizeCodes other) {
  int32_t& length = answer.add_small(0);
  int32_t count = 0;
  for_each_summed_axis(own, other, [&](int axis) {
    answer.add_small(axis);
    ++count;
  });
  length = count;
}

bool gradient() {
  Arguments arguments;
  Answer answer;
  if (arguments.has_wide_numbers()) return answering<gradient_of_copies>();
  const auto x = read_size_codes(arguments);
  const auto y = read_size_codes(arguments);
  if (!x || !y || find_undecided_axis(*x, *y)) return answering<gradient_of_copies>();
  add_summed_axes(answer, *x, *y);
  add_summed_axes(answer, *y, *x);
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(broadcast) {
  emscripten::function("broadcastShapes", &broadcast);
  emscripten::function("broadcastSmall", &broadcast_small);
  emscripten::function("broadcastGradientArgs", &gradient);
}

}  // namespace tensorspec::bindings
