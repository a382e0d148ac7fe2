import type { DTypeName } from "../dtype/types.js";
import type { Shape } from "../shape/types.js";

/** UTF-16 offsets; `line` and `column` count from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
  column: number;
}

/** An error, or a warning about what TensorFlow accepts but the author may not have meant. */
export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  message: string;
  help?: string;
  span: Span;
  /** The operands, each with its type. */
  labels?: { span: Span; text: string }[];
  /** The calls that led here, outermost first. */
  calls?: Span[];
}

/** All that {@link check} finds. */
export interface CheckResult {
  /** No diagnostic is an error. */
  ok: boolean;
  /** Nothing that bears on a tensor was skipped. Without this, `ok` promises little. */
  complete: boolean;
  /**
   * Every declaration and assignment of a tensor, in order, with the span of its name. In a loop or
   * a function, there is one entry for each type that it takes. A derived
   * size reads like "batch*seq" or "2*n + 1". `trainable` is `isTrainable` of the dtype.
   */
  values: { name: string; dtype: DTypeName; shape: Shape | null; trainable: boolean; span: Span }[];
  /** Every elementwise operation between tensors. Unknown sizes may leave `gradientAxes` null. */
  broadcasts: {
    span: Span;
    operands: (Shape | null)[];
    shape: Shape | null;
    gradientAxes: number[][] | null;
  }[];
  diagnostics: Diagnostic[];
  /** What is no fault: code that was "skipped", because the checker does not model it. */
  notes: { code: string; message: string; help?: string; span: Span }[];
}

/** A function that the checker knows. */
export interface FunctionInfo {
  /** Every way to write it, the usual one first: `["tf.exp", "tf.math.exp"]`. */
  names: string[];
  /** In order: "axis?" is optional, and "inputs*" takes the rest. */
  parameters: string[];
  /** The dtypes of its main operand, in words. */
  takes: string;
}
