import { isObject, readString } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { readTensor } from "../cast/tensor.js";
import { isOnnxTensor, type TensorLike } from "../dtype/spec.js";
import { matchSpecs } from "../notation/match.js";
import { assertClose } from "./assert.js";
import { type Comparable, readComparable } from "./comparable.js";
import type { Tolerance } from "./tolerance.js";

/** What {@link matchers} adds to `expect`. */
export interface TensorMatchers<Result> {
  toBeCloseToTensor(expected: Comparable, tolerance?: Tolerance): Result;
  /** Takes a spec such as "float32[batch, 3]". */
  toMatchSpec(spec: string): Result;
}

// Vitest before version 5 extends this too.
declare global {
  namespace jest {
    // biome-ignore lint/complexity/noBannedTypes: Jest's own declaration has this default.
    interface Matchers<R, T = {}> extends TensorMatchers<R> {}
  }
}

// For `expect` from @jest/globals.
// @ts-expect-error: only a project that uses Jest has this module.
declare module "expect" {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends TensorMatchers<R> {}
}

// Its type parameters differ between versions, but all have defaults, so none need be named here.
// @ts-expect-error: only a project that uses Vitest has this module.
declare module "vitest" {
  interface Matchers extends TensorMatchers<void> {}
}

interface Verdict {
  pass: boolean;
  message(): string;
}

const VERDICTS = ["not-close", "shape-mismatch", "dtype-mismatch"];

/** Any other error is thrown, so that `.not` can't pass on a misuse. */
function verdictOf(check: () => unknown, ifNegated: string): Verdict {
  try {
    check();
    return { pass: true, message: () => ifNegated };
  } catch (error) {
    if (!(error instanceof TensorSpecError) || !VERDICTS.includes(error.code)) throw error;
    return { pass: false, message: () => error.message };
  }
}

/** A tensor may leave its dtype to its data. */
function withDType(tensor: unknown): TensorLike {
  if (!isObject(tensor) || tensor.dtype !== undefined || isOnnxTensor(tensor))
    return tensor as TensorLike;
  const { storage, shape } = readTensor(tensor);
  return { dtype: storage.dtype.name, shape };
}

/** For `expect.extend`, in Jest and Vitest. */
export const matchers = {
  toBeCloseToTensor(actual: unknown, expected: Comparable, tolerance?: Tolerance): Verdict {
    // A malformed tensor has the same codes as a verdict, so it is refused first.
    for (const operand of [actual, expected]) readComparable(operand);
    return verdictOf(
      () => assertClose(actual as Comparable, expected, tolerance),
      "The tensors are close.",
    );
  },
  toMatchSpec(given: unknown, spec: string): Verdict {
    const tensor = withDType(given);
    return verdictOf(
      () => matchSpecs({ tensor: spec }, { tensor }),
      `The tensor matches ${readString(spec, "The spec")}.`,
    );
  },
};
