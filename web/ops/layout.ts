import { readOptions } from "../base/arguments.js";
import { addShape, addSizes } from "../shape/codes.js";
import { checkRank, sizesOf } from "../shape/read.js";
import type { Dim, KnownShapeLike, Shape, ShapeLike } from "../shape/types.js";
import { ABSENT } from "../tables.generated.js";
import { addInteger, addIntegers, addShapes, begin, infer } from "./call.js";
import { OPS } from "./tables.generated.js";

/**
 * `to`, once it is checked to hold as many elements. One size in it may be -1, which is worked out.
 *
 * @example
 * ```ts
 * reshape([4, 6], [-1, 3]); // [8, 3]
 * reshape(["n", 6], [-1, 3]); // ["2*n", 3]
 * reshape(["2*n", 3], ["n", -1]); // ["n", 6]
 * ```
 */
export function reshape(shape: KnownShapeLike, to: KnownShapeLike): number[];
export function reshape(shape: ShapeLike, to: readonly Dim[]): Shape;
export function reshape(shape: ShapeLike, to: readonly Dim[] | KnownShapeLike): Shape {
  const message = addShape(begin(OPS.reshape), shape);
  const sizes = sizesOf(to);
  const rank = checkRank(sizes.length);
  const inferred: number[] = [];
  message.add(rank);
  for (let axis = 0; axis < rank; axis++) {
    const size = sizes[axis];
    if (size === -1 || size === -1n) {
      inferred.push(axis);
      message.add(ABSENT);
    } else addSizes(message, sizes, axis, axis + 1);
  }
  return infer(addIntegers(message, inferred, "An axis")) as Shape;
}

/**
 * The shape of NumPy's `concatenate`. `axis` defaults to 0.
 *
 * @example
 * ```ts
 * concat([["batch", "past", 64], ["batch", 1, 64]], 1); // ["batch", "past + 1", 64]
 * ```
 */
export function concat(shapes: readonly KnownShapeLike[], axis?: number): number[];
export function concat(shapes: readonly ShapeLike[], axis?: number): Shape | null;
export function concat(shapes: readonly ShapeLike[], axis = 0): Shape | null {
  return infer(addShapes(addInteger(begin(OPS.concat), axis, "axis"), shapes));
}

/**
 * Equal shapes, along a new axis. `axis` defaults to 0.
 *
 * @example
 * ```ts
 * stack([[null, 3], [2, null]], -1); // [2, 3, 2]
 * ```
 */
export function stack(shapes: readonly KnownShapeLike[], axis?: number): number[];
export function stack(shapes: readonly ShapeLike[], axis?: number): Shape | null;
export function stack(shapes: readonly ShapeLike[], axis = 0): Shape | null {
  return infer(addShapes(addInteger(begin(OPS.stack), axis, "axis"), shapes));
}

const STRIDES_OPTIONS = ["broadcastTo"] as const;

/**
 * Row-major strides, in elements. With `broadcastTo` they have its rank, and are 0 along each axis
 * that is added or stretched. As in PyTorch, an axis of size 0 counts as 1.
 *
 * @throws {@link TensorSpecError} `unknown-dimension` unless every size is a number.
 * @example
 * ```ts
 * strides([2, 3, 4]); // [12, 4, 1]
 * strides([3, 1], { broadcastTo: [2, 3, 4] }); // [0, 1, 0]
 * ```
 */
export function strides(
  shape: KnownShapeLike,
  options?: { broadcastTo?: KnownShapeLike },
): number[] {
  const { broadcastTo } = readOptions(options, STRIDES_OPTIONS);
  const message = addShape(begin(OPS.strides).add(broadcastTo === undefined ? 1 : 2), shape);
  return infer(broadcastTo === undefined ? message : addShape(message, broadcastTo)) as number[];
}
