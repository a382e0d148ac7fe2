import type { OpenSource } from "../../files/source/source.js";
import type { Plain } from "../settings/literal.js";

/** Of one file, for one question. */
export const MOST_BYTES = 8_000_000;
/** Of tensors or columns. The core's time grows with the square of their number. */
export const MOST_ITEMS = 2_000;

/** An answer that is Python already. */
export class Literal {
  constructor(readonly text: string) {}
}

/** Gives what the file holds, or else why that is not known, as words that follow its name. */
export type Reader = (
  source: OpenSource,
  options: ReadonlyMap<string, string>,
) => Promise<Record<string, Plain> | Literal | string>;
