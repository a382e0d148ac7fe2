// Runtimes make the first two of these calls once an operation, so those allocate nothing unless
// they fail.

#include <emscripten/bind.h>

#include "bindings/shape_codes.h"
#include "broadcast/gradient.h"
#include "broadcast/mismatch.h"
#include "broadcast/plan.h"

namespace tensorspec::bindings {
namespace {

// The rule has failed on the bare codes. Its wordier form fails too, and says why.
[[gnu::noinline]] Status broadcast_failure() {
  Arguments arguments;
  return Failure(broadcast_shapes(read_shapes(arguments)).error());
}

[[gnu::noinline]] Status gradient_failure() {
  Arguments arguments;
  const std::vector<Shape> shapes = read_shapes(arguments);
  return Failure(gradient_axes(shapes[0], shapes[1]).error());
}

Status broadcast(Arguments& arguments, Answer& answer) {
  static std::vector<std::optional<SizeCodes>> shapes;
  shapes.clear();
  while (!arguments.at_end()) shapes.push_back(read_size_codes(arguments));
  const size_t rank = largest_rank(shapes);
  answer.add(all_ranked(shapes) ? static_cast<int64_t>(rank) : kAbsent);
  for (size_t depth = rank; depth > 0; --depth) {
    const auto size = broadcast_axis(shapes, depth);
    if (!size) return broadcast_failure();
    answer.add(size->code());
  }
  return {};
}

Status gradient(Arguments& arguments, Answer& answer) {
  static std::array<Axes, 2> axes;
  const auto x = read_size_codes(arguments);
  const auto y = read_size_codes(arguments);
  if (!x || !y || find_gradient_axes(*x, *y, axes)) return gradient_failure();
  for (const Axes& each : axes) {
    answer.add(std::ssize(each));
    for (const int axis : each) answer.add(axis);
  }
  return {};
}

Status plan(Arguments& arguments, Answer& answer) {
  const Shape x = read_shape(arguments);
  const Shape y = read_shape(arguments);
  const BroadcastPlan plan = TRY(plan_broadcast(x, y, arguments.flag()));
  for (const BroadcastPlan::Operand& operand : plan.operands) {
    for (const Dims* dims : {&operand.reshape, &operand.repeats, &operand.strides})
      add_dims(answer, *dims);
  }
  add_dims(answer, plan.fused_shape);
  add_dims(answer, plan.output_shape);
  answer.add_flag(plan.required);
  return {};
}

Status stretch(Arguments& arguments, Answer& answer) {
  const Shape from = read_shape(arguments);
  const std::vector<Run> runs = TRY(plan_stretch(from, read_shape(arguments)));
  answer.add(std::ssize(runs));
  for (const Run run : runs) {
    answer.add(run.size);
    answer.add_flag(run.repeats);
  }
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(broadcast) {
  emscripten::function("broadcastShapes", answering<broadcast>);
  emscripten::function("broadcastGradientArgs", answering<gradient>);
  emscripten::function("broadcastPlan", answering<plan>);
  emscripten::function("planStretch", answering<stretch>);
}

}  // namespace tensorspec::bindings
