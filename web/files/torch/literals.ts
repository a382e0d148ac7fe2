// The numbers and strings of a pickle's older and rarer opcodes.

import { show } from "../../base/arguments.js";
import type { TensorSpecError } from "../../base/error.js";
import { invalidFile, overLimit } from "../invalid.js";
import { latin1 } from "../latin1.js";
import { asBytes } from "./values.js";

const MOST_DIGITS = 4300;
const WORDS: Record<string, number> = { inf: Infinity, "-inf": -Infinity, nan: Number.NaN };
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export const damaged = (problem: string): TensorSpecError =>
  invalidFile(`The pickle is damaged: ${problem}.`);

export const narrowed = (value: number | bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

function requireShort({ length }: ArrayLike<unknown>): void {
  if (length > MOST_DIGITS) throw overLimit("An integer in the pickle", `${MOST_DIGITS} digits`);
}

/** Little-endian, in two's complement. */
export function integerOfBytes(bytes: Uint8Array): number | bigint {
  requireShort(bytes);
  const unsigned = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return narrowed(BigInt.asIntN(8 * bytes.length, unsigned));
}

export function integerOfText(text: string): number | bigint | boolean {
  if (text === "00" || text === "01") return text === "01";
  requireShort(text);
  if (/^-?\d+L?$/.test(text)) return narrowed(BigInt(text.replace("L", "")));
  throw damaged(`${show(text)} is no integer`);
}

export function floatOfText(text: string): number {
  if (Object.hasOwn(WORDS, text)) return WORDS[text] as number;
  if (text !== "" && !Number.isNaN(Number(text))) return Number(text);
  throw damaged(`${show(text)} is no number`);
}

/** Python 2 has one type for names and for data. Only bytes can hold all of the second. */
export const textOrBytes = (bytes: Uint8Array): string | Uint8Array =>
  bytes.every((byte) => byte < 0x80) ? latin1(bytes) : bytes;

export function stringOfRepr(repr: string): string | Uint8Array {
  const text = repr
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|(.))/gi, (_, hex?: string, letter = "") =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[letter] ?? letter),
    );
  return textOrBytes(asBytes(text));
}

export function unescaped(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|U(0010[\da-fA-F]{4}|000[\da-fA-F]{5}))/g,
    (_, short, long) => String.fromCodePoint(Number.parseInt(short ?? long, 16)),
  );
}
