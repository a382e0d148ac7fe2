import { type Fields, isRecord } from "./arguments.js";

// Python writes these bare, which JSON forbids. 1e999 parses as Infinity.
const AS_JSON: Record<string, string> = { NaN: "null", Infinity: "1e999" };

/** An object as Python's json module writes it. Undefined for any other text. */
export function parsePythonJson(text: string): Fields | undefined {
  try {
    const json = text.replace(
      /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|Infinity/gs,
      (word) => AS_JSON[word] ?? word,
    );
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
