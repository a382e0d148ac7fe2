// Compares two tensors' values, with a tolerance that suits their size.

import {
  type Comparison,
  compareChunks,
  defaultTolerance,
  type Tolerance,
} from "tensorspec/testing";
import type { Checkpoint } from "../checkpoint.js";
import type { Listed } from "../shared/listed.js";
import type { Advance } from "../shared/read.js";

export interface Side {
  readonly checkpoint: Checkpoint;
  readonly tensor: Listed;
}

export type Bounds = Pick<Tolerance, "rtol" | "atol">;

/**
 * PyTorch's `atol` suits values near 1, and would hide any change to far smaller ones. So by default
 * it is at most `rtol` times the size of `b`, which is known only once `b` has been read.
 */
export async function compareValues(
  a: Side,
  b: Side,
  given: Bounds,
  advance: Advance,
): Promise<Comparison> {
  const compare = (bounds: Bounds, onChunk?: Advance) =>
    compareChunks(
      a.checkpoint.borrowedChunks(a.tensor, onChunk),
      b.checkpoint.borrowedChunks(b.tensor),
      { ...bounds, equalNaN: true, shape: a.tensor.shape },
    );
  const defaults = [a, b].map(({ tensor }) => defaultTolerance(tensor.dtype ?? "float32"));
  const rtol = Math.max(...defaults.map((each) => each.rtol));
  const loosest = Math.max(...defaults.map((each) => each.atol));
  if (given.rtol !== undefined || given.atol !== undefined || loosest === 0)
    return compare(given, advance);
  const found = await compare({ rtol, atol: loosest }, advance);
  const atol = (rtol * found.norms.expected) / Math.sqrt(found.count);
  const couldDiffer = found.worstAbsolute && !(found.ok && found.worstAbsolute.error <= atol);
  return couldDiffer && atol < loosest ? compare({ rtol, atol }) : found;
}
