import type { Listed } from "../listed.js";

/**
 * A tensor's type is one that the format lacks; its values are too large or too small for a dtype;
 * they can't be encoded as blocks, or most blocks would become 0; or it can't be read.
 */
export type Trouble = "type" | "overflow" | "underflow" | "unencodable" | "emptied" | "unreadable";

/** Why a conversion stopped rather than lose something. The command and the page each say how to go on. */
export class Obstacle extends Error {
  constructor(
    readonly tensor: Listed,
    readonly trouble: Trouble,
    /** A sentence, or the library's error. */
    readonly reason: unknown,
  ) {
    super(String(reason));
  }
}

/** For a failure in a part of a tensor, which starts at this index. */
export function countingFrom(start: number, error: unknown): unknown {
  if (error instanceof Error)
    error.message = error.message.replace(/(?<=index )\d+/, (index) => `${start + Number(index)}`);
  return error;
}
