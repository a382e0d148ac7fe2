// Cuts a tensor into matrices of a bounded size, each of which quantizes as it would within the whole.

import { castTensor, type Tensor } from "tensorspec";
import { summarize } from "tensorspec/testing";

/** It is whole blocks in every format, and is quantized too quickly to hold up a cancel. */
const SLAB_LENGTH = 2 ** 16;
// A last axis shorter than this is a convolution's kernel. A row is then all the weights of one
// output.
const SHORTEST_ROW = 32;

export type Matrix = Tensor<"float32">;

/** Whole rows, or else a part of one. */
export interface Slab {
  readonly matrix: Matrix;
  /** For a part of a row, the largest magnitude in all of that row. */
  readonly rowPeak?: number;
}

export function rowLengthOf(shape: readonly number[], count: number): number {
  const [first = 1, last = 1] = [shape[0], shape.at(-1)];
  return shape.length < 2 || last >= SHORTEST_ROW ? last : count / first;
}

export class Slabs {
  /** Only of rows that are longer than a slab. */
  private readonly rowPeaks: number[] = [];

  constructor(
    readonly rowLength: number,
    private readonly count: number,
  ) {}

  /** Every chunk has to pass through here before the tensor is cut. */
  survey(chunk: Tensor & { start: number }): void {
    const { rowLength, rowPeaks } = this;
    if (rowLength <= SLAB_LENGTH) return;
    const { data } = castTensor(chunk, "float32");
    for (let at = 0; at < data.length; ) {
      const row = Math.floor((chunk.start + at) / rowLength);
      const part = data.subarray(at, (row + 1) * rowLength - chunk.start);
      const { min, max } = summarize(part);
      rowPeaks[row] = Math.max(rowPeaks[row] ?? 0, -(min ?? 0), max ?? 0);
      at += part.length;
    }
  }

  /** Each lasts only until the next is asked for. */
  async *cut(chunks: AsyncIterable<Tensor>): AsyncGenerator<Slab> {
    const room = new Float32Array(SLAB_LENGTH);
    let [start, filled] = [0, 0];
    for await (const chunk of chunks) {
      for (let rest = castTensor(chunk, "float32").data; rest.length > 0; ) {
        const shape = this.shapeAt(start);
        const data = room.subarray(0, shape[0] * shape[1]);
        const taken = rest.subarray(0, data.length - filled);
        data.set(taken, filled);
        filled += taken.length;
        rest = rest.subarray(taken.length);
        if (filled < data.length) continue;
        const rowPeak = this.rowPeaks[Math.floor(start / this.rowLength)];
        yield { matrix: { dtype: "float32", shape, data }, rowPeak };
        [start, filled] = [start + filled, 0];
      }
    }
  }

  private shapeAt(start: number): [rows: number, width: number] {
    const { rowLength, count } = this;
    if (rowLength > SLAB_LENGTH) return [1, Math.min(SLAB_LENGTH, rowLength - (start % rowLength))];
    return [Math.floor(Math.min(SLAB_LENGTH, count - start) / rowLength), rowLength];
  }
}
