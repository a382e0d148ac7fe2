// Checks on the JavaScript values that callers pass.

import { MAX_TEXT_LENGTH } from "../tables.generated.js";
import { TensorSpecError } from "./error.js";

export type Fields = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

export function isRecord(value: unknown): value is Fields {
  return isObject(value) && !Array.isArray(value);
}

/** For JSON that may hold anything: a value of another kind counts as empty. */
export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** "Object", "Map", "Float32Array". Unlike `instanceof`, it holds for values from another realm. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** A value as a message shows it. It is short, and runs none of the value's methods. */
export function show(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (!isObject(value)) return String(value);
  const kind = kindOf(value).replace(/^(Array|Object)$/, (name) => name.toLowerCase());
  return `${/^[aeio]/i.test(kind) ? "an" : "a"} ${kind}`;
}

/** "`what` must be `wanted`, not 3." */
export function wrongArgument(
  what: string,
  wanted: string,
  value: unknown,
  help?: string,
): TensorSpecError {
  return new TensorSpecError(
    "invalid-argument",
    `${what} must be ${wanted}, not ${show(value)}.`,
    help,
  );
}

export function readObject(value: unknown, what: string): Fields {
  if (isObject(value) && !Array.isArray(value) && !ArrayBuffer.isView(value)) return value;
  throw wrongArgument(what, "an object", value);
}

/** The entries of a plain object or a Map. */
export function readEntries(value: unknown, what: string): [string, unknown][] {
  if (kindOf(value) !== "Map") return Object.entries(readObject(value, what));
  return Array.from(value as Map<unknown, unknown>, ([key, item]) => [
    readString(key, `A key of ${what}`),
    item,
  ]);
}

export function readArray(value: unknown, what: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw wrongArgument(what, "an array", value);
}

const NO_OPTIONS = /* @__PURE__ */ Object.freeze({});

/** For a few short strings, this is far quicker than a call to `includes`. */
function isAmong(key: string, keys: readonly string[]): boolean {
  for (let i = 0; i < keys.length; i++) if (keys[i] === key) return true;
  return false;
}

/** Refuses options that it doesn't know, since a misspelt one would change the answer silently. */
export function readOptions<Key extends string>(
  value: unknown,
  keys: readonly Key[],
): { readonly [K in Key]?: unknown } {
  if (value === undefined) return NO_OPTIONS;
  const options = readObject(value, "The options");
  for (const key in options) {
    if (isAmong(key, keys)) continue;
    if (options[key] === undefined || !Object.keys(options).includes(key)) continue;
    throw new TensorSpecError(
      "invalid-argument",
      `Unknown option ${show(key)}.`,
      `The options are: ${keys.join(", ")}.`,
    );
  }
  return options as { readonly [K in Key]?: unknown };
}

export function readBoolean(value: unknown, what: string, fallback: boolean): boolean {
  if (value === undefined) return fallback;
  if (typeof value === "boolean") return value;
  throw wrongArgument(what, "true or false", value);
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

export function readCount(value: unknown, what: string): number {
  if (isCount(value)) return value;
  throw wrongArgument(what, "a whole number, 0 or more", value);
}

export function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(isCount);
}

export function readString(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw wrongArgument(what, "a string", value);
}

const LONE_SURROGATES = /\p{Surrogate}/gu;

/** Text for the core to parse. Half a surrogate pair becomes U+FFFD, which keeps offsets right. */
export function readText(value: unknown, what: string): string {
  const text = readString(value, what);
  if (text.length <= MAX_TEXT_LENGTH) return text.replace(LONE_SURROGATES, "\uFFFD");
  throw new TensorSpecError("limit-exceeded", `${what} is over the limit of 1 MB of text.`);
}

/** Text that has to come back exactly as it went in. */
export function readName(value: unknown, what: string): string {
  if (readText(value, what) === value) return value;
  throw wrongArgument(what, "well-formed Unicode", value);
}
