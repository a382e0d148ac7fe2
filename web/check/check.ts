import instantiate from "wasm/check.js";
import binary from "wasm/check.wasm";
import { readString, readText } from "../base/arguments.js";
import { MAX_TEXT_LENGTH } from "../tables.generated.js";
import { type Reply, start, unwrap } from "../wasm/module.js";
import type { CheckResult, FunctionInfo } from "./types.js";

interface Exports {
  check(source: string): Reply<CheckResult>;
  listFunctions(): Reply<{ homes: string; name: string; parameters: string; takes: string }[]>;
}

let module: Exports | undefined;

function checker(): Exports {
  module ??= start<Exports>(instantiate, binary);
  return module;
}

/**
 * Types a few lines of TensorFlow Python without running them. Faults in the source are
 * diagnostics, never throws.
 *
 * @example
 * ```ts
 * const { values } = check("x: float32[batch, seq, 64]\ny = tf.reshape(x, [-1, 64])");
 * values[1].shape; // ["batch*seq", 64]
 * ```
 */
export function check(source: string): CheckResult {
  if (readString(source, "The source").length <= MAX_TEXT_LENGTH)
    return unwrap(checker().check(readText(source, "The source")));
  const span = { start: 0, end: 0, line: 1, column: 1 };
  const message = "The source is over the limit of 1 MB of text.";
  return {
    ok: false,
    values: [],
    broadcasts: [],
    diagnostics: [{ severity: "error", code: "limit-exceeded", message, span }],
  };
}

/** The functions that {@link check} knows, for an editor's completions. */
export function listFunctions(): FunctionInfo[] {
  return unwrap(checker().listFunctions()).map(({ homes, name, parameters, takes }) => ({
    names: homes
      .split(" ")
      .map((home) => (home === "" ? name : home === "tf" ? `tf.${name}` : `tf.${home}.${name}`)),
    parameters: parameters.split(" ").filter((parameter) => !parameter.endsWith("!")),
    takes,
  }));
}
