import { shapesCore } from "../wasm/shapes.js";
import { addPair, addShape, takeShape } from "./codes.js";
import type { KnownShapeLike, Shape, ShapeLike } from "./types.js";

/**
 * Whether one tensor could have both shapes.
 *
 * @example
 * ```ts
 * isCompatibleShape([null, 3], [2, 3]); // true
 * isCompatibleShape(["n", "n"], [2, 3]); // false
 * ```
 */
export function isCompatibleShape(x: ShapeLike, y: ShapeLike): boolean {
  return shapesCore
    .ask((core) => core.isCompatibleShape(), addPair(shapesCore.begin(), x, y))
    .flag();
}

/**
 * Whether every tensor of shape `x` also has shape `y`.
 *
 * @example
 * ```ts
 * isShapeSubtype([2, 3], [null, 3]); // true
 * isShapeSubtype([null, 3], [2, 3]); // false
 * ```
 */
export function isShapeSubtype(x: ShapeLike, y: ShapeLike): boolean {
  return shapesCore.ask((core) => core.isShapeSubtype(), addPair(shapesCore.begin(), x, y)).flag();
}

/**
 * All that two shapes of one tensor say about it.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` when they are not compatible.
 * @example
 * ```ts
 * mergeShapes(["n", "n", null], [2, null, 3]); // [2, 2, 3]
 * ```
 */
export function mergeShapes(x: ShapeLike, y: ShapeLike): Shape | null {
  return takeShape(shapesCore.ask((core) => core.mergeShapes(), addPair(shapesCore.begin(), x, y)));
}

/**
 * What two shapes agree on. Different ranks give null.
 *
 * @example
 * ```ts
 * commonShapeSupertype([2, 3], [5, 3]); // [null, 3]
 * ```
 */
export function commonShapeSupertype(x: ShapeLike, y: ShapeLike): Shape | null {
  return takeShape(
    shapesCore.ask((core) => core.commonShapeSupertype(), addPair(shapesCore.begin(), x, y)),
  );
}

/**
 * The axes of `x`, then those of `y`.
 *
 * @example
 * ```ts
 * concatShapes(["batch"], [28, 28]); // ["batch", 28, 28]
 * ```
 */
export function concatShapes(x: ShapeLike, y: ShapeLike): Shape | null {
  return takeShape(
    shapesCore.ask((core) => core.concatShapes(), addPair(shapesCore.begin(), x, y)),
  );
}

/**
 * The number of elements; null unless every size is known.
 *
 * @throws {@link TensorSpecError} `limit-exceeded` past 2^53 − 1.
 * @example
 * ```ts
 * numElements([2, 3]); // 6
 * numElements([null, 3]); // null
 * ```
 */
export function numElements(shape: KnownShapeLike): number;
export function numElements(shape: ShapeLike): number | null;
export function numElements(shape: ShapeLike): number | null {
  const count = shapesCore
    .ask((core) => core.numElements(), addShape(shapesCore.begin(), shape))
    .number();
  return count < 0 ? null : count;
}
