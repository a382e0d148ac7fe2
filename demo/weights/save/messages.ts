// What the panel and its worker say to each other.

import type { DTypeName } from "tensorspec";
import type { Container, Type } from "../../../web/cli/shared/convert/plan.js";
import type { Source } from "../source.js";

/** The losses that the visitor has accepted. */
export interface Consent {
  readonly saturates?: boolean;
  readonly mayUnderflow?: boolean;
  readonly leftOut?: readonly string[];
}

export interface Wish extends Consent {
  readonly source: Source;
  /** What NumPy saved without a dtype. */
  readonly dtype: DTypeName | undefined;
  readonly container: Container;
  readonly target: Type | undefined;
}

/** What is known before any value is read. */
export interface Preview {
  readonly fileName: string;
  /** Without the header. */
  readonly bytes: number;
  /** How many tensors will be left out. */
  readonly leftOut: number;
  /** What the new file will lack. */
  readonly warnings: string[];
}

export interface Failure {
  readonly failure: string;
  readonly remedies: [label: string, consent: Consent][];
}

export interface Saved {
  readonly lines: string[];
  /** Unless it was written to a file. */
  readonly blob?: Blob;
}
