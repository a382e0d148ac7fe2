import type { Line } from "./terminal.js";

export interface Option {
  readonly help: string;
  /** What its value is called. Without one, it is a flag. */
  readonly value?: string;
  readonly mayRepeat?: boolean;
}

export interface Call {
  readonly operands: readonly string[];
  readonly options: Readonly<Record<string, string | boolean | undefined>>;
  /** Every value of each option that may repeat, if it was given. */
  readonly lists: Readonly<Record<string, string[] | undefined>>;
  /** What follows `--`, for a command that passes it on. */
  readonly passedOn: readonly string[] | undefined;
}

export const EXIT = { ok: 0, findings: 1, refused: 2 } as const;

export interface Outcome {
  readonly status: (typeof EXIT)[keyof typeof EXIT];
  /** The answer for people. Without it, the JSON is printed even if `--json` was not given. */
  readonly lines?: readonly Line[];
  readonly json: unknown;
  /** Lines for a CI runner to obey, which are printed first and as they are. */
  readonly runnerCommands?: readonly string[];
}

export interface Command {
  readonly operands: { readonly usage: string; readonly least: number; readonly most: number };
  /** What the arguments after `--` are called. Without this, they are operands. */
  readonly passesOn?: string;
  /** It serves until it is stopped, and so has no answer to print. */
  readonly isServer?: boolean;
  readonly summary: string;
  readonly details: readonly string[];
  readonly options: Readonly<Record<string, Option>>;
  run(call: Call): Promise<Outcome>;
}
