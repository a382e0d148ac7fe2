#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/shape_arguments.h"
#include "broadcast/explain.h"
#include "broadcast/gradient.h"
#include "broadcast/plan.h"

namespace tensorspec::bindings {
namespace {

Result<Json> broadcast(size_t count) {
  return json_shape(TRY(broadcast_shapes(TRY(read_shapes(count)))));
}

Result<Json> gradient() {
  const auto shapes = TRY(read_shapes(2));
  return json_array(TRY(gradient_axes(shapes[0], shapes[1])), json_integers<Axes>);
}

Result<Json> plan(bool fuse) {
  const auto shapes = TRY(read_shapes(2));
  const BroadcastPlan plan = TRY(plan_broadcast(shapes[0], shapes[1], fuse));
  const auto& [x, y] = plan.operands;
  return json_object({
      {"xReshape", json_dims(x.reshape)},
      {"xBroadcast", json_dims(x.repeats)},
      {"xStrides", json_dims(x.strides)},
      {"yReshape", json_dims(y.reshape)},
      {"yBroadcast", json_dims(y.repeats)},
      {"yStrides", json_dims(y.strides)},
      {"fusedShape", json_dims(plan.fused_shape)},
      {"outputShape", json_dims(plan.output_shape)},
      {"required", json_bool(plan.required)},
  });
}

Result<Json> stretch() {
  const auto shapes = TRY(read_shapes(2));
  return json_array(TRY(plan_stretch(shapes[0], shapes[1])), [](Run run) {
    return json_object({{"size", cat(run.size)}, {"repeats", json_bool(run.repeats)}});
  });
}

Json json_axis(const AxisExplanation& axis) {
  return json_object({
      {"roles", json_array(axis.roles, [](Role role) { return string_literal(name_of(role)); })},
      {"size", axis.size ? json_dim(*axis.size) : ""},
  });
}

Json json_warning(const Warning& warning) {
  return json_object(
      {{"code", string_literal(warning.code)}, {"message", string_literal(warning.message)}});
}

Result<Json> explain(size_t count) {
  const auto shapes = TRY(read_shapes(count));
  const Explanation explanation = TRY(explain_broadcast(shapes));
  const auto json_fix = [&](const Fix& fix) {
    return json_object({
        {"operand", cat(fix.operand)},
        {"shape", json_dims(fix.shape)},
        {"description", string_literal(describe_fix(fix, shapes[fix.operand].value_or(Dims())))},
    });
  };
  return json_object({
      {"ok", json_bool(explanation.ok)},
      {"shape", explanation.ok ? json_shape(explanation.shape) : ""},
      {"axes", json_array(explanation.axes, json_axis)},
      {"warnings", json_array(explanation.warnings, json_warning)},
      {"fixes", json_array(explanation.fixes, json_fix)},
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(broadcast) {
  emscripten::function("broadcastShapes", kReply<broadcast>);
  emscripten::function("broadcastGradientArgs", kReply<gradient>);
  emscripten::function("broadcastPlan", kReply<plan>);
  emscripten::function("planStretch", kReply<stretch>);
  emscripten::function("explainBroadcast", kReply<explain>);
}

}  // namespace tensorspec::bindings
