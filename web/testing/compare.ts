import { TensorSpecError } from "../base/error.js";
import { partsAt } from "../cast/one-element.js";
import type { Elements } from "../cast/storage.js";
import { testingCore } from "../wasm/testing.js";
import { forEachChunk, takeReals } from "./chunks.js";
import { type Comparable, type Operand, readComparable } from "./comparable.js";
import { type Likeness, likenessOf } from "./likeness.js";
import { type Rule, readRule, startComparing, type Tolerance } from "./tolerance.js";

/** Where an error is largest. Of complex numbers, it has the parts that differ more. */
export interface Worst {
  error: number;
  index: number[];
  actual: number | bigint;
  expected: number | bigint;
}

/** What {@link compareTensors} finds. */
export interface Comparison extends Likeness {
  ok: boolean;
  count: number;
  mismatches: number;
  /** Among the mismatches, or among all if there are none. Null if nothing differs. */
  worstAbsolute: Worst | null;
  worstRelative: Worst | null;
  /** Over the differences that are finite. */
  rmse: number;
}

export function readPair(
  actual: unknown,
  expected: unknown,
  tolerance: unknown,
): [Operand, Operand, Rule] {
  const [a, b] = [readComparable(actual), readComparable(expected)];
  if (a.shape.join() === b.shape.join()) return [a, b, readRule(tolerance, a, b)];
  const problem = `The shape is [${a.shape.join(", ")}], but [${b.shape.join(", ")}] was expected.`;
  throw new TensorSpecError("shape-mismatch", problem);
}

export function indexOf(flat: number, shape: readonly number[]): number[] {
  let stride = shape.reduce((a, b) => a * b, 1);
  return shape.map((size) => {
    stride /= size;
    return Math.floor(flat / stride) % size;
  });
}

/** A worst place, by its flat index. */
export interface Place extends Omit<Worst, "index"> {
  readonly flat: number;
}

/** `finite` counts the differences that are finite, and the sums after it are over those. */
export const SUMS = [
  "mismatches",
  "finite",
  "squaredErrors",
  "actualSquares",
  "expectedSquares",
  "products",
] as const;

/** What the core finds in one stretch of two tensors, in a form that can be added up. */
export interface Tally extends Readonly<Record<(typeof SUMS)[number], number>> {
  readonly count: number;
  readonly absolute: Place | undefined;
  readonly relative: Place | undefined;
}

function placeAt(flat: number, error: number, actual: Elements, expected: Elements) {
  if (flat < 0) return undefined;
  const [a, b] = [partsAt(actual, flat), partsAt(expected, flat)];
  const gap = (part: number) => Math.abs(Number(a[part] ?? 0) - Number(b[part] ?? 0));
  const part = gap(1) > gap(0) ? 1 : 0;
  return { error, flat, actual: a[part] ?? 0, expected: b[part] ?? 0 };
}

export function tally(actual: Elements, expected: Elements, rule: Rule): Tally {
  startComparing(rule, actual);
  forEachChunk([actual, expected], (count) => {
    const message = testingCore.begin().add(actual.storage.id).add(expected.storage.id).add(count);
    testingCore.ask((core) => core.compareChunk(), message);
  });
  testingCore.ask((core) => core.finishComparing(), testingCore.begin());
  const { absolute, absoluteAt, relative, relativeAt, ...sums } = takeReals(
    ...SUMS,
    "absolute",
    "absoluteAt",
    "relative",
    "relativeAt",
  );
  return {
    ...sums,
    count: actual.length,
    absolute: placeAt(absoluteAt, absolute, actual, expected),
    relative: placeAt(relativeAt, relative, actual, expected),
  };
}

export function comparisonOf(found: Tally, shape: readonly number[]): Comparison {
  const { count, mismatches, finite, squaredErrors } = found;
  const largest = found.absolute?.error ?? 0;
  const norms = {
    actual: Math.sqrt(found.actualSquares),
    expected: Math.sqrt(found.expectedSquares),
    difference: Number.isFinite(largest) ? Math.sqrt(squaredErrors) : largest,
  };
  const worst = (place: Place | undefined): Worst | null => {
    if (!place) return null;
    const { error, flat, actual, expected } = place;
    return { error, index: indexOf(flat, shape), actual, expected };
  };
  return {
    ok: mismatches === 0,
    count,
    mismatches,
    worstAbsolute: worst(found.absolute),
    worstRelative: worst(found.relative),
    rmse: finite === 0 ? 0 : Math.sqrt(squaredErrors / finite),
    ...likenessOf(norms, found.products),
  };
}

/**
 * Compares two tensors as `torch.testing.assert_close` does. Their dtypes may differ.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` if the shapes differ, since nothing is broadcast.
 * @example
 * ```ts
 * const { mismatches, worstAbsolute } = compareTensors(Float32Array.of(1, 2.5), [1, 2]);
 * [mismatches, worstAbsolute]; // [1, { error: 0.5, index: [1], actual: 2.5, expected: 2 }]
 * ```
 */
export function compareTensors(
  actual: Comparable,
  expected: Comparable,
  tolerance?: Tolerance,
): Comparison {
  const [a, b, rule] = readPair(actual, expected, tolerance);
  return comparisonOf(tally(a, b, rule), a.shape);
}
