// Checks on the shapes that callers pass.

import { readName, show } from "../base/arguments.js";
import { regionOf, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { MAX_RANK, WORDS_FOR_UNKNOWN, WORDS_FOR_VALUES } from "../tables.generated.js";
import type { Shape } from "./types.js";

function notAShape(shape: unknown): TensorSpecError {
  const help =
    typeof shape === "string"
      ? "parseShape reads a shape from text."
      : "Write it as in [2, 3]. A scalar's shape is [], and null is an unknown rank.";
  const problem = `A shape must be an array of sizes, not ${show(shape)}.`;
  return new TensorSpecError("invalid-shape", problem, help);
}

/** A shape of known rank as a list, whose items are yet to be checked. */
export function sizesOf(shape: unknown): ArrayLike<unknown> {
  if (Array.isArray(shape)) return shape;
  if (!/^(Int32|Uint32|BigInt64|BigUint64)Array$/.test(typedArrayName(shape) ?? ""))
    throw notAShape(shape);
  return regionOf(shape, "The shape") as Int32Array;
}

export function checkRank(rank: number): number {
  if (rank <= MAX_RANK) return rank;
  throw new TensorSpecError(
    "limit-exceeded",
    `Rank ${rank} is over the limit of ${MAX_RANK} axes.`,
  );
}

/** False for text that would read back as something else, such as "2", "None" or "?". */
export function isSizeName(text: string): boolean {
  const word = /[^\t-\r ](?:.*[^\t-\r ])?/s.exec(text)?.[0] ?? "";
  const reserved: readonly string[] = [...WORDS_FOR_UNKNOWN, ...WORDS_FOR_VALUES];
  return /[A-Za-z\x80-\uffff]/.test(word) && !/^\d[\d_]*L$/.test(word) && !reserved.includes(word);
}

// A program uses a few names again and again, and checking one costs more than a broadcast.
const checkedNames = /* @__PURE__ */ new Set<string>();

export function readSizeName(name: string): string {
  if (checkedNames.has(name)) return name;
  if (!isSizeName(readName(name, "The name of a size"))) {
    throw new TensorSpecError(
      "invalid-shape",
      `${show(name)} cannot be the name of a size.`,
      "Write a size as a number, and an unknown size as null.",
    );
  }
  if (checkedNames.size === 1000) checkedNames.clear();
  if (name.length <= 100) checkedNames.add(name);
  return name;
}

function notASize(size: unknown, axis: number): TensorSpecError {
  const problem = `Axis ${axis} of a shape is ${show(size)}`;
  const invalid = (rule: string, help?: string) =>
    new TensorSpecError("invalid-shape", `${problem}, but a size ${rule}.`, help);
  if (typeof size !== "bigint" && typeof size !== "number")
    return invalid("is a number, null or a name");
  if (size < 0) return invalid("cannot be negative", "null means an unknown size.");
  if (typeof size === "number" && !Number.isInteger(size)) return invalid("must be a whole number");
  return new TensorSpecError("limit-exceeded", `${problem}, which is over the limit of 2^53 - 1.`);
}

/** A size that is no name. */
export function readNumericSize(size: unknown, axis: number): number | null {
  if (size === null || size === undefined) return null;
  const number = typeof size === "bigint" ? Number(size) : size;
  // Adding 0 turns -0 into 0.
  if (Number.isSafeInteger(number) && (number as number) >= 0) return (number as number) + 0;
  throw notASize(size, axis);
}

/** A checked copy. */
export function readShape(shape: unknown): Shape | null {
  if (shape === null) return null;
  const sizes = sizesOf(shape);
  const rank = checkRank(sizes.length);
  const copy: Shape = [];
  for (let axis = 0; axis < rank; axis++) {
    const size = sizes[axis];
    copy.push(typeof size === "string" ? readSizeName(size) : readNumericSize(size, axis));
  }
  return copy;
}
