// What PyYAML makes of a scalar. It follows YAML 1.1 loosely, so no library's schema gives the same.

import { boolLiteral, floatLiteral, stringLiteral, UNKNOWN } from "./literal.js";

export type Dialect = "yaml" | "omegaconf";

const PATTERNS = Object.entries({
  null: /^(~|null|Null|NULL|)$/,
  bool: /^([Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$/,
  int: /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/,
  float:
    /^(([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/,
});
// PyYAML wants both a point and a signed exponent, so to it 1e-3 is a string.
const OMEGACONF_FLOAT = /^[-+]?\d+(_\d+)*(\.[\d_]*)?[eE][-+]?\d+$/;
const TIMESTAMP = /^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d)/;

/** The tag of a scalar with no quotes and no tag of its own. */
export function impliedTag(text: string, dialect: Dialect): string {
  if (dialect === "omegaconf" && OMEGACONF_FLOAT.test(text)) return "float";
  if (dialect === "yaml" && TIMESTAMP.test(text)) return "timestamp";
  return PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] ?? "str";
}

/** Each colon is a place in base 60, as in 1:30. */
const placesOf = (text: string): string[] => text.replace(/^[-+]|_/g, "").split(":");

function intOf(text: string): bigint {
  const size = placesOf(text).reduce(
    (sum, place, i) => 60n * sum + BigInt(i === 0 ? place.replace(/^0(?=\d)/, "0o") : place),
    0n,
  );
  return text.startsWith("-") ? -size : size;
}

function floatOf(text: string): number {
  const size = placesOf(text.replace(/\.inf$/i, "Infinity")).reduce(
    (sum, place) => 60 * sum + Number(place),
    0,
  );
  return text.startsWith("-") ? -size : size;
}

export function scalarLiteral(tag: string, text: string): string {
  switch (tag) {
    case "str":
      return stringLiteral(text);
    case "null":
      return "None";
    case "bool":
      return boolLiteral(/^(yes|true|on)$/i.test(text));
    case "int":
      return String(intOf(text));
    case "float":
      return floatLiteral(floatOf(text));
    default:
      return UNKNOWN;
  }
}
