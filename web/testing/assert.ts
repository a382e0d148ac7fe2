import {
  type Fields,
  isObject,
  isRecord,
  readEntries,
  readOptions,
  readString,
  show,
} from "../base/arguments.js";
import { TensorSpecError, withContext } from "../base/error.js";
import { showElement } from "../cast/one-element.js";
import type { Comparable } from "./comparable.js";
import { indexOf, type Place, readPair, tally } from "./compare.js";
import { type Rule, TOLERANCE_KEYS, type Tolerance } from "./tolerance.js";

const MOST_NAMED = 10;

const brief = (number: number) => Number(number.toPrecision(3));

function describeRule({ rtol, atol, ulps }: Rule): string {
  return ulps === undefined ? `rtol ${rtol} and atol ${atol}` : `${ulps} ulps`;
}

function assertPairClose(actual: unknown, expected: unknown, tolerance: Fields): void {
  const [a, b, rule] = readPair(actual, expected, tolerance);
  const { count, mismatches, absolute, relative } = tally(a, b, rule);
  if (mismatches === 0 || !absolute || !relative) return;
  const describe = (kind: string, { error, flat }: Place) =>
    `The worst ${kind} error is ${brief(error)}, at [${indexOf(flat, a.shape).join(", ")}]: got ${showElement(a, flat)}, expected ${showElement(b, flat)}.`;
  const lines = [
    `${mismatches} of ${count} elements (${brief((100 * mismatches) / count)}%) are not close, with ${describeRule(rule)}.`,
    describe("absolute", absolute),
    describe("relative", relative),
  ];
  const areBothNaN = Number.isNaN(absolute.actual) && Number.isNaN(absolute.expected);
  throw new TensorSpecError(
    "not-close",
    lines.join("\n"),
    areBothNaN ? "To let NaN match NaN, pass equalNaN: true." : undefined,
  );
}

function labelled(label: string | undefined, assert: () => void): void {
  try {
    assert();
  } catch (error) {
    if (label === undefined || !(error instanceof TensorSpecError)) throw error;
    throw withContext(`${label}:`, error, error.cause);
  }
}

/** A tensor has fields too, but its data comes with a shape. */
function tensorsByName(value: unknown): Map<string, unknown> | undefined {
  if (!isRecord(value) || ArrayBuffer.isView(value)) return undefined;
  if ("data" in value && ("shape" in value || "dims" in value)) return undefined;
  const entries = readEntries(value, "The tensors");
  return entries.length > 0 && entries.every(([, each]) => isObject(each))
    ? new Map(entries)
    : undefined;
}

function faultIn(name: string, actual: unknown, expected: unknown, tolerance: Fields): string[] {
  if (!actual || !expected) return [`${show(name)} is ${actual ? "not expected" : "missing"}.`];
  try {
    labelled(show(name), () => assertPairClose(actual, expected, tolerance));
    return [];
  } catch (error) {
    if (error instanceof TensorSpecError && ["not-close", "shape-mismatch"].includes(error.code))
      return [error.message];
    throw error;
  }
}

function assertAllClose(
  actual: ReadonlyMap<string, unknown>,
  expected: ReadonlyMap<string, unknown>,
  tolerance: Fields,
): void {
  const names = [...new Set([...expected.keys(), ...actual.keys()])];
  const faults = names.flatMap((name) =>
    faultIn(name, actual.get(name), expected.get(name), tolerance),
  );
  if (faults.length === 0) return;
  const lines = [
    `${faults.length} of ${names.length} tensors differ.`,
    ...faults.slice(0, MOST_NAMED),
  ];
  throw new TensorSpecError("not-close", lines.join("\n"));
}

/**
 * Like {@link compareTensors}, but it throws unless the two are close. It also takes two records of
 * tensors, which must have the same names. A `label` starts the error's message.
 *
 * @throws {@link TensorSpecError} `not-close`, with the count, the worst places and their values.
 * @example
 * ```ts
 * assertClose(Float32Array.of(0.1), [0.1]); // undefined
 * assertClose({ loss: Float32Array.of(0.1) }, { loss: [0.1] }, { atol: 0, label: "step 3" }); // throws not-close
 * ```
 */
export function assertClose(
  actual: Comparable | Readonly<Record<string, Comparable>>,
  expected: Comparable | Readonly<Record<string, Comparable>>,
  options?: Tolerance & { label?: string },
): void {
  const { label, ...tolerance } = readOptions(options, [...TOLERANCE_KEYS, "label"]);
  labelled(label === undefined ? label : readString(label, "label"), () => {
    const [a, b] = [tensorsByName(actual), tensorsByName(expected)];
    if (a && b) assertAllClose(a, b, tolerance);
    else assertPairClose(actual, expected, tolerance);
  });
}
