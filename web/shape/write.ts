// Checks shapes while writing them to the scratch area, as src/bindings/shape_arguments.h reads them.

import { readName, show } from "../base/arguments.js";
import { regionOf, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { MAX_RANK } from "../tables.generated.js";
import { scratch } from "../wasm/root.js";
import type { Scratch } from "../wasm/scratch.js";

const UNKNOWN = -1;
const FIRST_NAME = -2;

function asSizes(shape: unknown): ArrayLike<unknown> {
  if (/^(Int32|Uint32|BigInt64|BigUint64)Array$/.test(typedArrayName(shape) ?? "")) {
    return regionOf(shape, "The shape") as Int32Array;
  }
  let help = "Write it as in [2, 3]. A scalar's shape is [], and null is an unknown rank.";
  if (typeof shape === "string") help = "parseShape reads a shape from text.";
  throw new TensorSpecError(
    "invalid-shape",
    `A shape must be an array of sizes, not ${show(shape)}.`,
    help,
  );
}

function encodeUnusual(size: unknown, axis: number, area: Scratch): number {
  if (size === null || size === undefined) return UNKNOWN;
  if (typeof size === "string")
    return FIRST_NAME - area.intern(readName(size, "The name of a size"));
  const problem = `Axis ${axis} of a shape is ${show(size)}`;
  if (typeof size !== "bigint" && typeof size !== "number") {
    throw new TensorSpecError(
      "invalid-shape",
      `${problem}, but a size is a number, null or a name.`,
    );
  }
  if (size < 0) {
    throw new TensorSpecError(
      "invalid-shape",
      `${problem}, but a size cannot be negative.`,
      "null means an unknown size.",
    );
  }
  if (typeof size === "number" && !Number.isInteger(size)) {
    throw new TensorSpecError("invalid-shape", `${problem}, but a size must be a whole number.`);
  }
  if (size <= Number.MAX_SAFE_INTEGER) return Number(size);
  throw new TensorSpecError("limit-exceeded", `${problem}, which is over the limit of 2^53 - 1.`);
}

export function writeShape(area: Scratch, shape: unknown): void {
  if (shape === null) {
    area.push(UNKNOWN);
    return;
  }
  const sizes: ArrayLike<unknown> = Array.isArray(shape) ? shape : asSizes(shape);
  const rank = sizes.length;
  if (rank > MAX_RANK) {
    throw new TensorSpecError(
      "limit-exceeded",
      `Rank ${rank} is over the limit of ${MAX_RANK} axes.`,
    );
  }
  const numbers = area.reserve(rank + 1);
  const start = area.length + 1;
  numbers[start - 1] = rank;
  for (let axis = 0; axis < rank; axis++) {
    const size = sizes[axis];
    const isPlain = Number.isSafeInteger(size) && (size as number) >= 0;
    numbers[start + axis] = isPlain ? (size as number) : encodeUnusual(size, axis, area);
  }
  area.length = start + rank;
}

export function writeShapes(shapes: readonly unknown[]): void {
  const area = scratch().begin();
  for (let i = 0; i < shapes.length; i++) writeShape(area, shapes[i]);
  area.end();
}
