// Numbers as their exact decimal digits, which a float64 can't keep.

import Big from "big.js";

export type Value = number | bigint;

/** A number as it was typed. */
export interface Typed {
  /** What a program would hold: a bigint for an integer, and otherwise the nearest float64. */
  readonly value: Value;
  /** Undefined for NaN and the infinities. */
  readonly digits: Big | undefined;
  /** JavaScript does not keep a NaN's sign in a number. */
  readonly isNegativeNaN?: boolean;
}

export const MOST_DIGITS = 2000;

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
const INTEGER = /^-?(\d+|0x[\da-f]+|0b[01]+|0o[0-7]+)$/;

/** Undefined unless the text is a number within MOST_DIGITS of the decimal point. */
export function parseNumber(text: string): Typed | undefined {
  const plain = text.trim().toLowerCase().replaceAll("−", "-").replace(/^\+|_/g, "");
  if (plain.length > MOST_DIGITS) return undefined;
  const isNegative = plain.startsWith("-");
  if (/^-?nan$/.test(plain))
    return { value: Number.NaN, digits: undefined, isNegativeNaN: isNegative };
  if (/^-?(inf|infinity|∞)$/.test(plain))
    return { value: isNegative ? -Infinity : Infinity, digits: undefined };
  if (INTEGER.test(plain)) {
    const size = BigInt(plain.replace("-", ""));
    const value = isNegative ? -size || -0 : size;
    return { value, digits: new Big(String(value)) };
  }
  const digits = DECIMAL.test(plain) ? new Big(plain) : undefined;
  return digits && Math.abs(digits.e) <= MOST_DIGITS ? { value: Number(plain), digits } : undefined;
}

/** Undefined for NaN and the infinities. */
export function digitsOf(value: Value): Big | undefined {
  if (typeof value === "bigint") return new Big(String(value));
  if (!Number.isFinite(value)) return undefined;
  // Doubling is exact, and halving n times is multiplying by 5^n / 10^n.
  let [whole, halvings] = [value, 0n];
  for (; !Number.isInteger(whole); whole *= 2) halvings++;
  return new Big(`${BigInt(whole) * 5n ** halvings}e-${halvings}`);
}

/** Every digit of a value. */
export function inFull(value: Value): string {
  const digits = digitsOf(value);
  if (!digits || Object.is(value, -0)) return digits ? "-0" : String(value);
  return digits.e >= 21 && digits.c.length > digits.e / 2 ? digits.toFixed() : digits.toString();
}

/** How far a stored value is from the typed digits, to three figures. */
export function errorOf(stored: Value, { value, digits }: Typed): string {
  const kept = digitsOf(stored);
  if (!digits || !kept) return !digits && Object.is(stored, value) ? "exact" : "–";
  const error = kept.minus(digits).prec(3);
  if (error.eq(0)) return "exact";
  // Zeros in place of the fourth and later digits would look exact.
  return error.e < -4 || error.e > 2 ? error.toExponential() : error.toFixed();
}
