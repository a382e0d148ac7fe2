// Compares two tensors' values, with a tolerance that suits their size.

import { asDType, type Tensor } from "tensorspec";
import {
  type Comparison,
  compareChunks,
  defaultTolerance,
  summarize,
  type Tolerance,
} from "tensorspec/testing";
import type { Checkpoint, Listed } from "./checkpoint.js";
import type { Advance } from "./progress.js";

export interface Side {
  readonly checkpoint: Checkpoint;
  readonly tensor: Listed;
}

export type Bounds = Pick<Tolerance, "rtol" | "atol">;

/** Passes the chunks on, and finds their root mean square on the way. */
class Gauge {
  private norm = 0;
  private count = 0;

  async *watch(chunks: AsyncIterable<Tensor>): AsyncGenerator<Tensor> {
    for await (const chunk of chunks) {
      const { data } = chunk;
      const dtype = asDType(chunk.dtype).realDType;
      const { count, mean, std } = summarize({ data, dtype, shape: [data.length] });
      this.norm = Math.hypot(this.norm, Math.sqrt(count) * Math.hypot(mean ?? 0, std ?? 0));
      this.count += count;
      yield chunk;
    }
  }

  get size(): number {
    return this.count && this.norm / Math.sqrt(this.count);
  }
}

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
  const chunksOfB = () => b.checkpoint.chunks(b.tensor);
  const compare = (bounds: Bounds, expected: AsyncIterable<Tensor>, onChunk?: Advance) =>
    compareChunks(a.checkpoint.chunks(a.tensor, onChunk), expected, { ...bounds, equalNaN: true });
  const defaults = [a, b].map(({ tensor }) => defaultTolerance(tensor.dtype ?? "float32"));
  const rtol = Math.max(...defaults.map((each) => each.rtol));
  const loosest = Math.max(...defaults.map((each) => each.atol));
  if (given.rtol !== undefined || given.atol !== undefined || loosest === 0)
    return compare(given, chunksOfB(), advance);
  const gauge = new Gauge();
  const found = await compare({ rtol, atol: loosest }, gauge.watch(chunksOfB()), advance);
  const atol = rtol * gauge.size;
  return found.worstAbsolute && atol < loosest ? compare({ rtol, atol }, chunksOfB()) : found;
}
