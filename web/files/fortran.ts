import type { TypedArray } from "../base/bytes.js";
import { type Lanes, lanesOf } from "../cast/repeat.js";
import type { DTypeRecord } from "../dtype/dtype.js";

/** Takes a tensor's elements in column-major order, a chunk at a time, and stores them row-major. */
export class RowMajorWriter {
  private readonly target: Lanes;
  private readonly width: number;
  /** Fastest first. `stride` is in lanes of the target. */
  private readonly axes: { size: number; stride: number; index: number }[];
  private position = 0;

  constructor(data: TypedArray, dtype: DTypeRecord, shape: readonly number[]) {
    this.width = data.BYTES_PER_ELEMENT;
    this.target = lanesOf(data, this.width);
    let stride = this.target.length;
    this.axes = shape.map((size) => {
      stride /= size;
      return { size, stride, index: 0 };
    });
    if (dtype.isComplex) this.axes.unshift({ size: 2, stride: 1, index: 0 });
  }

  write(chunk: TypedArray): void {
    const { target, axes } = this;
    for (const lane of lanesOf(chunk, this.width)) {
      target[this.position] = lane;
      for (const axis of axes) {
        this.position += axis.stride;
        if (++axis.index < axis.size) break;
        this.position -= axis.size * axis.stride;
        axis.index = 0;
      }
    }
  }
}
