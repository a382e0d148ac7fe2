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

export const dictLiteral = (pairs: Iterable<readonly [string, string]>): string =>
  `{${Array.from(pairs, ([key, value]) => `${key}:${value}`).join(",")}}`;
