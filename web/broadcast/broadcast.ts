import { readBoolean, readOptions } from "../base/arguments.js";
import type { KnownShapeLike, Shape, ShapeLike } from "../shape/types.js";
import { writeShapes } from "../shape/write.js";
import { unwrap } from "../wasm/module.js";
import { core } from "../wasm/root.js";
import { broadcastSmall } from "./small.js";
import type { BroadcastExplanation, BroadcastPlan } from "./types.js";

/**
 * The shape that an elementwise operation yields: TensorFlow's BroadcastArgs, for any number of shapes.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` when aligned sizes differ and neither is 1.
 * @example
 * ```ts
 * broadcastShapes([8, 1, 6], [7, 1]); // [8, 7, 6]
 * broadcastShapes(["batch", 1, null], [4, 1]); // ["batch", 4, null]
 * ```
 */
export function broadcastShapes(...shapes: KnownShapeLike[]): number[];
export function broadcastShapes(...shapes: NonNullable<ShapeLike>[]): Shape;
export function broadcastShapes(...shapes: ShapeLike[]): Shape | null;
export function broadcastShapes(...shapes: ShapeLike[]): Shape | null {
  let result = broadcastSmall(shapes[0], shapes[1]);
  for (let i = 2; result && i < shapes.length; i++) result = broadcastSmall(result, shapes[i]);
  if (result) return result;
  writeShapes(shapes);
  return unwrap(core().broadcastShapes(shapes.length));
}

/**
 * The output axes to sum for each operand's gradient: TensorFlow's BroadcastGradientArgs.
 * Names and unknown sizes count as not 1.
 *
 * @throws {@link TensorSpecError} `unknown-dimension` for an unknown rank, or an unknown size that
 * faces anything but 1 or padding.
 * @example
 * ```ts
 * broadcastGradientArgs([4, 1], [1, 4]); // [[1], [0]]
 * broadcastGradientArgs([null, 3], [3]); // [[], [0]]
 * ```
 */
export function broadcastGradientArgs(x: ShapeLike, y: ShapeLike): [number[], number[]] {
  writeShapes([x, y]);
  return unwrap(core().broadcastGradientArgs());
}

/**
 * TensorFlow's BCast, for kernel authors. Unless `fuse` is false, neighbouring axes that behave
 * alike become one.
 *
 * @throws {@link TensorSpecError} `unknown-dimension` unless every size is known.
 * @example
 * ```ts
 * const plan = broadcastPlan([8, 32, 3], [3]);
 * plan.fusedShape; // [256, 3]
 * plan.yStrides; // [0, 1]
 * ```
 */
export function broadcastPlan(
  x: ShapeLike,
  y: ShapeLike,
  options?: { fuse?: boolean },
): BroadcastPlan {
  const fuse = readBoolean(readOptions(options, ["fuse"]).fuse, "fuse", true);
  writeShapes([x, y]);
  return unwrap(core().broadcastPlan(fuse));
}

/**
 * The reasoning, as data. Shapes that do not fit are an answer here, not an error.
 *
 * @example
 * ```ts
 * const { ok, axes, fixes } = explainBroadcast([32, 10], [32]);
 * ok; // false
 * axes[1].roles; // ["conflict", "conflict"]
 * fixes[0].shape; // [32, 1]
 * ```
 */
export function explainBroadcast(...shapes: ShapeLike[]): BroadcastExplanation {
  writeShapes(shapes);
  return unwrap(core().explainBroadcast(shapes.length));
}
