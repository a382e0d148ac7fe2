import { parse as parseToml } from "smol-toml";
import { kindOf } from "../../base/arguments.js";
import { MAX_TEXT_LENGTH } from "../../tables.generated.js";
import type { Host } from "../../wasm/workspace.js";
import {
  boolLiteral,
  dictLiteral,
  floatLiteral,
  listLiteral,
  stringLiteral,
  UNKNOWN,
} from "./literal.js";
import { yamlLiteral } from "./yaml.js";

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|true|false|null|NaN|Infinity|\s+/gs;
const JSON_WORDS: Record<string, string> = {
  true: "True",
  false: "False",
  null: "None",
  NaN: "nan",
  Infinity: "inf",
};

/** JSON is all but Python already. Rewriting its words keeps the order of keys, and 1.0 a float. */
function jsonLiteral(text: string): string {
  const asNumber: Record<string, string> = { NaN: " 0 ", Infinity: "0 " };
  // This throws if it is not JSON.
  JSON.parse(text.replace(JSON_TOKEN, (token) => asNumber[token] ?? token));
  return text.replace(JSON_TOKEN, (token) =>
    token.startsWith('"') ? stringLiteral(JSON.parse(token)) : (JSON_WORDS[token] ?? ""),
  );
}

function tomlLiteral(value: unknown): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "boolean") return boolLiteral(value);
  if (typeof value === "number") return floatLiteral(value);
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return listLiteral(value.map(tomlLiteral));
  if (kindOf(value) !== "Object") return UNKNOWN;
  return dictLiteral(
    Object.entries(value as object).map(([key, item]) => [stringLiteral(key), tomlLiteral(item)]),
  );
}

export const parseSettings: Host["parse"] = (format, text) => {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  try {
    if (format === "json") return jsonLiteral(text);
    if (format === "toml") return tomlLiteral(parseToml(text, { integersAsBigInt: true }));
    return yamlLiteral(text, format);
  } catch {
    return undefined;
  }
};
