import type { TensorSpecError } from "../base/error.js";
import type { CheckResult } from "./types.js";

/**
 * The result for a source that was not checked at all. A limit is our own giving up, and so a note.
 * Anything else, such as bytes that are not text, would stop Python too.
 */
export function unchecked({ code, message }: TensorSpecError, file?: string): CheckResult {
  const span = { start: 0, end: 0, line: 1, column: 1, ...(file !== undefined && { file }) };
  const isLimit = code === "limit-exceeded";
  return {
    ok: isLimit,
    complete: false,
    coverage: { lines: 0, typed: 0 },
    untyped: [],
    notes: isLimit ? [{ code, message, span }] : [],
    layers: [],
    values: [],
    expressions: [],
    shapes: [],
    broadcasts: [],
    diagnostics: isLimit ? [] : [{ severity: "error", code, message, span }],
  };
}
