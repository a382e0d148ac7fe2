// How a format holds a number. The library's casts decide all of it.

import { cast, type DType, finfo, TensorSpecError } from "tensorspec";
import { digitsOf, inFull, type Typed, type Value } from "./decimal.js";

export interface Encoding {
  readonly dtype: DType;
  readonly code: bigint;
  readonly stored: Value;
  /** The rule that changed the value, if it was more than rounding. */
  readonly note: string;
}

const NEGATIVE_NAN = new Float64Array(BigUint64Array.of(0xfff8n << 48n).buffer);

export function decode(code: bigint, dtype: DType): Value {
  const bytes = new Uint8Array(BigUint64Array.of(code).buffer, 0, dtype.size);
  const to = dtype.isInteger && dtype.size === 8 ? dtype : "float64";
  return cast(bytes, to, { from: dtype, fromPacked: false })[0] as Value;
}

/** What to type for these bits. */
export function textOf(code: bigint, dtype: DType): string {
  const value = decode(code, dtype);
  // A format with one NaN gives it no sign.
  const isNegativeNaN =
    Number.isNaN(value) &&
    code >> BigInt(dtype.bits - 1) === 1n &&
    Number.isNaN(decode(BigInt.asUintN(dtype.bits - 1, code), dtype));
  return isNegativeNaN ? "-NaN" : inFull(value);
}

function inputOf(
  { value, isNegativeNaN }: Typed,
  dtype: DType,
): Float64Array | BigInt64Array | BigUint64Array {
  if (isNegativeNaN) return NEGATIVE_NAN;
  if (typeof value === "number") return Float64Array.of(value);
  if (BigInt.asIntN(64, value) === value) return BigInt64Array.of(value);
  // Wrapping to 64 bits first changes nothing about how it wraps to fewer.
  const isWord = dtype.isInteger || BigInt.asUintN(64, value) === value;
  return isWord ? BigUint64Array.of(value) : Float64Array.of(Number(value));
}

function overflows(typed: Typed, dtype: DType): boolean {
  try {
    cast(inputOf(typed, dtype), dtype, { overflow: "throw" });
    return false;
  } catch (error) {
    if (error instanceof TensorSpecError && error.code === "overflow") return true;
    throw error;
  }
}

function noteOnInteger(typed: Typed, stored: Value, dtype: DType): string {
  const { value, digits } = typed;
  if (Number.isNaN(value)) return "no NaN";
  if (digits && digitsOf(stored)?.eq(digits)) return "";
  if (typeof value === "bigint") return "wrapped";
  if (overflows(typed, dtype)) return "saturated";
  return Number.isInteger(value) ? "rounded by float64" : "truncated";
}

function noteOnFloat(typed: Typed, stored: number, dtype: DType): string {
  const { value, digits } = typed;
  if (!digits)
    return Object.is(stored, value) ? "" : Number.isNaN(value) ? "no NaN" : "no infinity";
  if (value <= 0 && finfo(dtype).min > 0) return "above 0 only";
  if (overflows(typed, dtype) || !Number.isFinite(Number(value))) return "overflow";
  if (stored === 0 && digits.eq(0))
    return Object.is(value, -0) && Object.is(stored, 0) ? "no -0" : "";
  if (stored === 0) return "underflow";
  return Math.abs(stored) < finfo(dtype).smallestNormal ? "subnormal" : "";
}

function codeOf(typed: Typed, dtype: DType): bigint {
  const word = new BigUint64Array(1);
  new Uint8Array(word.buffer).set(new Uint8Array(cast(inputOf(typed, dtype), dtype).buffer));
  return BigInt.asUintN(dtype.bits, word[0] ?? 0n);
}

/** `code` is for bits that were set by hand, such as those of one NaN among many. */
export function encode(typed: Typed, dtype: DType, code = codeOf(typed, dtype)): Encoding {
  const stored = decode(code, dtype);
  const note = dtype.isFloating
    ? noteOnFloat(typed, Number(stored), dtype)
    : noteOnInteger(typed, stored, dtype);
  return { dtype, code, stored, note };
}

export function hexOf({ dtype, code }: Encoding): string {
  return `0x${code.toString(16).padStart(Math.ceil(dtype.bits / 4), "0")}`;
}

/** The finite values nearest to the stored one, in order: up to `reach` on each side. */
export function neighbours(
  { dtype, code, stored }: Encoding,
  reach: number,
): { below: Value[]; above: Value[] } {
  // A neighbour's code is a few steps away, or a few from either zero.
  const steps = Array.from({ length: 2 * reach + 1 }, (_, step) => BigInt(step - reach));
  const values = [code, 0n, 1n << BigInt(dtype.bits - 1)]
    .flatMap((start) =>
      steps.map((step) => decode(BigInt.asUintN(dtype.bits, start + step), dtype)),
    )
    .filter((value) => Number.isFinite(Number(value)));
  const sorted = [...new Set(values)].sort((a, b) => (a < b ? -1 : 1));
  return {
    below: sorted.filter((value) => value < stored).slice(-reach),
    above: sorted.filter((value) => value > stored).slice(0, reach),
  };
}
