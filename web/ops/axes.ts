import type { MainModule } from "wasm/ops.js";
import { readBoolean, readCount, readOptions } from "../base/arguments.js";
import { addShape } from "../shape/codes.js";
import { checkRank } from "../shape/read.js";
import type { KnownShapeLike, Shape, ShapeLike } from "../shape/types.js";
import { opsCore } from "../wasm/ops.js";
import { addAxes, addInteger, begin, infer } from "./call.js";
import { OPS } from "./tables.generated.js";

const REDUCE_OPTIONS = ["keepDims"] as const;

/**
 * The shape of a sum, a mean or the like over `axes`, which defaults to all of them.
 *
 * @example
 * ```ts
 * reduce(["batch", 7, 7, 64], [1, 2]); // ["batch", 64]
 * reduce([2, 3], [-1], { keepDims: true }); // [2, 1]
 * reduce([2, 3]); // []
 * ```
 */
export function reduce(
  shape: KnownShapeLike,
  axes?: readonly number[],
  options?: { keepDims?: boolean },
): number[];
export function reduce(
  shape: ShapeLike,
  axes?: readonly number[],
  options?: { keepDims?: boolean },
): Shape | null;
export function reduce(shape: ShapeLike, axes?: unknown, options?: unknown): Shape | null {
  const keepDims = readBoolean(readOptions(options, REDUCE_OPTIONS).keepDims, "keepDims", false);
  return infer(addAxes(addShape(begin(OPS.reduce).addFlag(keepDims), shape), axes));
}

/**
 * The shape of NumPy's `transpose`. `axes` defaults to the reverse order.
 *
 * @example
 * ```ts
 * permute(["n", "h", "w", 3], [0, 3, 1, 2]); // ["n", 3, "h", "w"]
 * ```
 */
export function permute(shape: KnownShapeLike, axes?: readonly number[]): number[];
export function permute(shape: ShapeLike, axes?: readonly number[]): Shape | null;
export function permute(shape: ShapeLike, axes?: readonly number[]): Shape | null {
  return infer(addAxes(addShape(begin(OPS.permute), shape), axes));
}

/**
 * Drops `axes`, which must have size 1. By default it drops every 1: a name then stays, and an
 * unknown size makes the rank unknown.
 *
 * @example
 * ```ts
 * squeeze([1, "n", 1]); // ["n"]
 * squeeze([1, null], [0]); // [null]
 * squeeze([1, null]); // null
 * ```
 */
export function squeeze(shape: KnownShapeLike, axes?: readonly number[]): number[];
export function squeeze(shape: ShapeLike, axes?: readonly number[]): Shape | null;
export function squeeze(shape: ShapeLike, axes?: readonly number[]): Shape | null {
  return infer(addAxes(addShape(begin(OPS.squeeze), shape), axes));
}

/**
 * Adds an axis of size 1, which is `axis` of the result.
 *
 * @example
 * ```ts
 * expandDims([2, 3], -1); // [2, 3, 1]
 * ```
 */
export function expandDims(shape: KnownShapeLike, axis: number): number[];
export function expandDims(shape: ShapeLike, axis: number): Shape | null;
export function expandDims(shape: ShapeLike, axis: number): Shape | null {
  return infer(addShape(addInteger(begin(OPS.expandDims), axis, "axis"), shape));
}

const callNormalize = (core: MainModule) => core.normalizeAxis();

/**
 * An axis counted from the start. A negative one counts from the end.
 *
 * @throws {@link TensorSpecError} `invalid-argument` for an axis that is out of range.
 * @example
 * ```ts
 * normalizeAxis(-1, 3); // 2
 * normalizeAxis(3, 3); // throws invalid-argument
 * ```
 */
export function normalizeAxis(axis: number, rank: number): number {
  const checkedRank = checkRank(readCount(rank, "rank"));
  const message = addInteger(opsCore.begin().add(checkedRank), axis, "axis");
  return opsCore.ask(callNormalize, message).word();
}
