// Values as Python's source.

/** For a value with no literal, such as a date. */
export const UNKNOWN = "...";

/** Each of JSON's escapes that this writes is Python's too. */
export const stringLiteral = (text: string): string => JSON.stringify(text);

export const boolLiteral = (value: boolean): string => (value ? "True" : "False");

export function floatLiteral(value: number): string {
  if (Number.isNaN(value)) return "nan";
  const digits = String(Math.abs(value)).replace("Infinity", "inf");
  return (value < 0 || Object.is(value, -0) ? "-" : "") + digits.replace(/^\d+$/, "$&.0");
}

export const listLiteral = (items: readonly string[]): string => `[${items.join(",")}]`;

export type Plain = null | boolean | number | string | readonly Plain[] | { [key: string]: Plain };

/** For data whose numbers are all integers. */
export function plainLiteral(value: Plain): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return boolLiteral(value);
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return listLiteral(value.map(plainLiteral));
  return dictLiteral(
    Object.entries(value).map(([key, item]) => [stringLiteral(key), plainLiteral(item)]),
  );
}

export const dictLiteral = (pairs: Iterable<readonly [string, string]>): string =>
  `{${Array.from(pairs, ([key, value]) => `${key}:${value}`).join(",")}}`;
