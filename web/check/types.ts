import type { TensorSpec } from "../dtype/spec.js";
import type { DTypeName } from "../dtype/types.js";
import type { Shape } from "../shape/types.js";

/** UTF-16 offsets; `line` and `column` count from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
  column: number;
  /** In a project, the file that it lies in, relative to the root and with "/". */
  file?: string;
  /** In a notebook, its cell, within which the rest count. Cells count from 1, Markdown ones too. */
  cell?: number;
}

/** An edit to the source: replace `span` with `text`. */
export interface Fix {
  span: Span;
  text: string;
  description: string;
}

/** An error, or a warning about what the library accepts but the author may not have meant. */
export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  message: string;
  help?: string;
  span: Span;
  /** The operands, each with its type; and where the clashing sizes were set, which may be in other files. */
  labels?: { span: Span; text: string }[];
  /** The calls that led here, outermost first. */
  calls?: Span[];
  /** The shapes of a broadcast that failed. */
  operands?: (Shape | null)[];
  /** Given only if the edited program lacks this diagnostic and has no new one. It may edit another line or file. */
  fix?: Fix;
}

/**
 * A remark that is not a fault. Its code is "skipped", "unreached", "needs-input", "may-fail" or
 * "limit-exceeded" for what was not checked, or "assumption".
 */
export interface Note {
  code: string;
  message: string;
  help?: string;
  span: Span;
  /** For "needs-input": appends a call with a declared input. */
  fix?: Fix;
}

/** One call of a layer. */
export interface Layer {
  /** Its path within the outermost model, as in "blocks.0.fc". That model has its variable's name. */
  name: string;
  /** Its class, as in "Linear". */
  kind: string;
  /** 0 for the outermost. */
  depth: number;
  /** The call; or for a layer that a container calls, its constructor. */
  span: Span;
  inputs: TensorSpec[];
  outputs: TensorSpec[];
  /** With those of its parts. Null if that is not known. */
  parameters: number | null;
  /** What those parameters take in memory. Null if that is not known. */
  bytes: number | null;
  /** What `state_dict()` holds for this layer itself; in Keras, its weights. Null if that is not known. */
  weights: { name: string; dtype: DTypeName; shape: Shape }[] | null;
}

/** All that {@link check} finds. */
export interface CheckResult {
  /** No diagnostic is an error. */
  ok: boolean;
  /** Every line that works on tensors was typed, and no size was lost. Without this, `ok` promises little. */
  complete: boolean;
  /** Of the lines that work on tensors, reached or not, how many got a type. `complete` implies all. */
  coverage: { lines: number; typed: number };
  /** The others, in order: the first line of each such statement. */
  untyped: Span[];
  /**
   * Every declaration and assignment of a tensor, in order, with the span of its name. In a loop or
   * a function, there is one entry for each type that it takes. A derived
   * size reads like "batch*seq" or "2*n + 1". `trainable` is `isTrainable` of the dtype.
   */
  values: { name: string; dtype: DTypeName; shape: Shape | null; trainable: boolean; span: Span }[];
  /**
   * The same for tensors that a line gives no variable's name: those that it returns, prints, stores
   * in an attribute or only computes, and those whose shape it prints.
   */
  expressions: { dtype: DTypeName; shape: Shape | null; span: Span }[];
  /** The tensors of both kinds whose shape is known but whose dtype is not, as for data that is not at hand. */
  shapes: { shape: Shape; span: Span }[];
  /** Every elementwise operation between tensors. Unknown sizes may leave `gradientAxes` null. */
  broadcasts: {
    span: Span;
    operands: (Shape | null)[];
    shape: Shape | null;
    gradientAxes: number[][] | null;
  }[];
  diagnostics: Diagnostic[];
  /** The most costly first. */
  notes: Note[];
  /** Each layer that is called, in order, with models and containers before their parts. */
  layers: Layer[];
}

/** A function that the checker knows. */
export interface FunctionInfo {
  /** Every way to write it, the usual one first: `["tf.exp", "tf.math.exp"]`. */
  names: string[];
  /** In order: "axis?" is optional, "inputs*" takes the rest, and "*" ends the positional ones. */
  parameters: string[];
  /** The dtypes of its main operand, in words. */
  takes: string;
}
