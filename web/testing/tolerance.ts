import { readBoolean, readCount, readOptions, wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { toCastable } from "../cast/elements.js";
import type { Elements } from "../cast/storage.js";
import { finfo } from "../dtype/info.js";
import type { DTypeLike } from "../dtype/types.js";
import { testingCore } from "../wasm/testing.js";
import { giveReals, takeReals } from "./chunks.js";
import type { Operand } from "./comparable.js";

/** Close means |actual - expected| <= atol + rtol * |expected|. */
export interface Tolerance {
  /** As in torch.testing, each defaults to the larger of the two dtypes' defaults. If only one is given, the other is 0. */
  rtol?: number;
  atol?: number;
  /** Instead: at most this many steps apart, in `actual`'s dtype. */
  ulps?: number;
  /** Defaults to false. */
  equalNaN?: boolean;
}

export const TOLERANCE_KEYS = ["rtol", "atol", "ulps", "equalNaN"] as const;

export interface Rule {
  readonly rtol: number;
  readonly atol: number;
  readonly ulps?: number;
  readonly equalNaN: boolean;
}

function readBound(value: unknown, what: string): number | undefined {
  if (value === undefined || (typeof value === "number" && value >= 0 && value < Infinity))
    return value;
  throw wrongArgument(what, "a finite number, 0 or more", value);
}

/**
 * The bounds that apply to a dtype when none are given, which are PyTorch's.
 *
 * @example
 * ```ts
 * defaultTolerance("float16"); // { rtol: 1e-3, atol: 1e-5 }
 * ```
 */
export function defaultTolerance(dtype: DTypeLike): { rtol: number; atol: number } {
  const { id } = toCastable(dtype);
  testingCore.ask((core) => core.defaultTolerance(), testingCore.begin().add(id));
  return takeReals("rtol", "atol");
}

function defaultsOf({ storage, isWhole }: Operand): { rtol: number; atol: number } {
  return isWhole ? { rtol: 0, atol: 0 } : defaultTolerance(storage.dtype);
}

export function readRule(tolerance: unknown, actual: Operand, expected: Operand): Rule {
  const given = readOptions(tolerance, TOLERANCE_KEYS);
  const [rtol, atol] = [readBound(given.rtol, "rtol"), readBound(given.atol, "atol")];
  const equalNaN = readBoolean(given.equalNaN, "equalNaN", false);
  const hasBound = rtol !== undefined || atol !== undefined;
  if (given.ulps !== undefined) {
    if (hasBound)
      throw new TensorSpecError("invalid-argument", "ulps goes with neither rtol nor atol.");
    const ulps = readCount(given.ulps, "ulps");
    // An integer's step is 1.
    return { rtol: 0, atol: ulps, ulps, equalNaN };
  }
  if (hasBound) return { rtol: rtol ?? 0, atol: atol ?? 0, equalNaN };
  const [a, b] = [defaultsOf(actual), defaultsOf(expected)];
  return { rtol: Math.max(a.rtol, b.rtol), atol: Math.max(a.atol, b.atol), equalNaN };
}

export function startComparing({ rtol, atol, ulps, equalNaN }: Rule, actual: Elements): void {
  const { isFloating, isComplex, row } = actual.storage.dtype;
  const format = ulps !== undefined && (isFloating || isComplex) && finfo(row.part);
  const steps = format
    ? [ulps, format.mantissaBits, Math.log2(format.smallestNormal)]
    : [Number.NaN, 0, 0];
  giveReals(rtol, atol, ...steps.map(Math.round));
  testingCore.ask((core) => core.startComparing(), testingCore.begin().addFlag(equalNaN));
}
