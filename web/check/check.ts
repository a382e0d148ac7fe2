import { readText } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { checkCore } from "../wasm/check.js";
import { codeIn } from "./pasted.js";
import type { CheckResult, FunctionInfo } from "./types.js";
import { unchecked } from "./unchecked.js";

/**
 * Types a Python program that uses PyTorch, Keras, TensorFlow, NumPy or einops, without running
 * it. Faults in the source are diagnostics, never throws. A console's prompts and output, and
 * Markdown around fenced code, are skipped.
 *
 * @example
 * ```ts
 * const { values } = check("x: float32[batch, seq, 64]\ny = tf.reshape(x, [-1, 64])");
 * values[1].shape; // ["batch*seq", 64]
 * ```
 */
export function check(source: string): CheckResult {
  try {
    const text = codeIn(readText(source, "The source"));
    return checkCore.query<[CheckResult]>((core) => core.check(text))[0];
  } catch (error) {
    if (!(error instanceof TensorSpecError) || error.code !== "limit-exceeded") throw error;
    return unchecked(error);
  }
}

/** The functions that {@link check} knows, for an editor's completions. */
export function listFunctions(): FunctionInfo[] {
  return checkCore.query((core) => core.listFunctions());
}
