import { cast, type DType, finfo, TensorSpecError } from "tensorspec";

export type Value = number | bigint;

/** How one format holds a number. */
export interface Encoding {
  code: bigint;
  stored: Value;
  error: number;
  below: Value | undefined;
  above: Value | undefined;
  note: string;
}

/** Undefined unless the text is a number. Integers past 2^53 stay exact. */
export function parseValue(text: string): Value | undefined {
  const plain = text
    .trim()
    .replace("−", "-")
    .replaceAll("_", "")
    .replace(/^([+-]?)(inf(inity)?|∞)$/i, "$1Infinity");
  if (/^nan$/i.test(plain)) return Number.NaN;
  const number = Number(plain);
  if (plain === "" || Number.isNaN(number)) return undefined;
  const isWide =
    /^-?\d+$/.test(plain) &&
    !Number.isSafeInteger(number) &&
    BigInt(plain) >= -(2n ** 63n) &&
    BigInt(plain) < 2n ** 64n;
  return isWide ? BigInt(plain) : number;
}

export function decode(code: bigint, dtype: DType): Value {
  const bytes = new Uint8Array(BigUint64Array.of(code).buffer, 0, dtype.size);
  return cast(bytes, dtype.isInteger && dtype.size === 8 ? dtype : "float64", {
    from: dtype,
    fromPacked: false,
  })[0] as Value;
}

function inputOf(value: Value): Float64Array | BigInt64Array | BigUint64Array {
  return typeof value === "number"
    ? Float64Array.of(value)
    : value < 0n
      ? BigInt64Array.of(value)
      : BigUint64Array.of(value);
}

function overflows(value: Value, dtype: DType): boolean {
  try {
    cast(inputOf(value), dtype, { overflow: "throw" });
    return false;
  } catch (error) {
    if (error instanceof TensorSpecError && error.code === "overflow") return true;
    throw error;
  }
}

function noteOn(value: Value, stored: Value, dtype: DType): string {
  if (overflows(value, dtype))
    return Number.isNaN(value) ||
      Math.abs(Number(value)) < 1 ||
      (value < 0 && Number(dtype.min) >= 0)
      ? "out of range"
      : "overflow";
  if (!dtype.isFloating || Number(value) === 0) return "";
  if (stored === 0) return "underflow";
  return Math.abs(Number(stored)) < finfo(dtype).smallestNormal ? "subnormal" : "";
}

export function encode(value: Value, dtype: DType): Encoding {
  const word = new BigUint64Array(1);
  new Uint8Array(word.buffer).set(new Uint8Array(cast(inputOf(value), dtype).buffer));
  const code = BigInt.asUintN(dtype.bits, word[0] ?? 0n);
  const stored = decode(code, dtype);
  // A neighbour's code is one away, or across zero.
  const sign = 1n << BigInt(dtype.bits - 1);
  const near = [code - 1n, code + 1n, 0n, 1n, sign + 1n]
    .map((each) => decode(BigInt.asUintN(dtype.bits, each), dtype))
    .filter((each) => Number.isFinite(Number(each)))
    .sort((a, b) => (a < b ? -1 : 1));
  const isWhole = typeof value === "bigint" && Number.isInteger(Number(stored));
  return {
    code,
    stored,
    error: isWhole
      ? Number(BigInt(stored) - value)
      : Object.is(stored, value)
        ? 0
        : Number(stored) - Number(value),
    below: near.findLast((each) => each < stored),
    above: near.find((each) => each > stored),
    note: noteOn(value, stored, dtype),
  };
}
