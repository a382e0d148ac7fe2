#include "broadcast/plan.h"

#include <emscripten/bind.h>

#include "bindings/shape_codes.h"

namespace tensorspec::bindings {
namespace {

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

EMSCRIPTEN_BINDINGS(plan) {
  emscripten::function("broadcastPlan", answering<plan>);
  emscripten::function("planStretch", answering<stretch>);
}

}  // namespace tensorspec::bindings
