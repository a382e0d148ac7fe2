// Compares two tensors' values, with a tolerance that suits their size.

import {
  type Comparison,
  compareChunks,
  defaultTolerance,
  type Tolerance,
} from "tensorspec/testing";
import type { Checkpoint, Listed } from "../checkpoint.js";
import type { Advance } from "../progress.js";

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
      {
        ...bounds,
        equalNaN: true,
      },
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

/** As if all the tensors were one vector. */
export function totalOfComparisons(
  all: readonly Comparison[],
): Pick<Comparison, "relativeError" | "cosine"> {
  const sumOf = (term: (each: Comparison) => number) =>
    all.reduce((sum, each) => sum + term(each), 0);
  const normOf = (key: keyof Comparison["norms"]) =>
    Math.sqrt(sumOf(({ norms }) => norms[key] ** 2));
  const product = sumOf(({ cosine, norms }) => (cosine ?? 0) * norms.actual * norms.expected);
  const cosine = product / normOf("actual") / normOf("expected");
  return {
    relativeError: normOf("difference") && normOf("difference") / normOf("expected"),
    cosine: Number.isFinite(cosine + normOf("difference"))
      ? Math.max(-1, Math.min(cosine, 1))
      : null,
  };
}
