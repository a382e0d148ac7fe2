// Numbers and lists, as the page writes them.

export { byteSize, counted, grouped } from "../web/cli/shared/words.js";

/** A number to at least `digits` figures. Its whole part is never rounded to zeros, and 0 keeps its sign. */
export function figure(value: number | bigint, digits = 9): string {
  if (typeof value === "bigint" || Number.isSafeInteger(value) || !Number.isFinite(value))
    return Object.is(value, -0) ? "-0" : String(value);
  return Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9
    ? value.toExponential(digits - 1).replace(/\.?0*e/, "e")
    : String(
        Number(value.toPrecision(Math.max(digits, String(Math.trunc(Math.abs(value))).length + 1))),
      );
}

/** Only the whole is 100%. */
export function percent(fraction: number): string {
  const text = figure(100 * fraction, 3);
  return text === "100" && fraction < 1 ? "over 99.9%" : `${text}%`;
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** As in "7.24B". */
export const compact = (count: number): string => COMPACT.format(count);

/** As in "A, B and C". */
export const listed = (items: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(items);
