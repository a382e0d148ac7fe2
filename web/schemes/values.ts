// Arrays that are worked out a stretch at a time, so that none has to fit in memory.

import { allocating } from "../base/bytes.js";
import { cast } from "../cast/cast.js";
import type { DTypeName } from "../dtype/types.js";
import { lengthOf, widthOf } from "./parts.js";
import type { Part, Reader, Rows, Values, Weight } from "./types.js";

const BAND_LENGTH = 2 ** 18;
const SCAN_LENGTH = 2 ** 19;
const STRIP_LENGTH = 2 ** 21;

export const rowsOf =
  <T>(values: Values<T>, width: number): Rows<T> =>
  (first, count) =>
    values(first * width, count * width);

export const mapped =
  <T, U>(values: Values<T>, change: (stretch: T) => U): Values<U> =>
  async (start, length) =>
    change(await values(start, length));

/** Gives arrays that share one buffer, since a new one for each band costs more than filling it. */
export function reusing<T extends Uint8Array | Int32Array | Float32Array>(
  Type: new (length: number) => T,
): (length: number) => T {
  let buffer = new Type(0);
  return (length) => {
    if (buffer.length < length)
      buffer = allocating(length * buffer.BYTES_PER_ELEMENT, () => new Type(length));
    return buffer.subarray(0, length) as T;
  };
}

export const wholeOf = <T>(values: Values<T>, { shape }: Part): Promise<T> =>
  values(0, lengthOf(shape));

export function wordsOf(read: Reader, part: Part): Values<Int32Array> {
  return mapped(
    rowsOf(read.bytes(part), 4),
    ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4),
  );
}

/** Scales that are stored as plain bytes hold `ifBytes`. */
export function scalesOf(read: Reader, part: Part, ifBytes: DTypeName): Values<Float32Array> {
  if (part.dtype !== "uint8") return read.floats(part);
  return mapped(read.bytes(part), (bytes) => cast(bytes, "float32", { from: ifBytes }));
}

/** Serves any stretch from bands of whole rows. In a pass from start to end, each is made once. */
export function inBands(rows: Rows<Float32Array>, shape: readonly number[]): Values<Float32Array> {
  const [width, total] = [widthOf(shape), lengthOf(shape)];
  // Packed codes share words across up to 32 rows.
  const fitting = Math.ceil(BAND_LENGTH / width);
  const height = fitting < 32 ? 2 ** Math.floor(Math.log2(fitting)) : fitting - (fitting % 32);
  let [bandStart, band]: [number, Float32Array] = [0, new Float32Array(0)];
  const room = reusing(Float32Array);
  return async (start, length) => {
    const result = room(length);
    for (let at = start; at < start + length; at = bandStart + band.length) {
      if (at < bandStart || at >= bandStart + band.length) {
        bandStart = at - (at % (height * width));
        band = await rows(bandStart / width, Math.min(height, (total - bandStart) / width));
      }
      result.set(band.subarray(at - bandStart, start + length - bandStart), at - start);
    }
    return result;
  };
}

type Words = Int32Array | Float32Array;

/**
 * The rows of each matrix's transpose. A row draws on all of its matrix, so each pass over the
 * matrix gathers as many as fit in 8 MB.
 */
export function transposed<T extends Words>(
  Type: new (length: number) => T,
  values: Values<T>,
  shape: readonly number[],
): Rows<T> {
  const [height = 1, width = 1] = shape.slice(-2);
  const step = Math.ceil(SCAN_LENGTH / width);
  const most = Math.min(width, Math.ceil(STRIP_LENGTH / height));
  const strip = allocating(4 * most * height, () => new Type(most * height));
  let [stripFirst, stripEnd] = [0, 0];
  const room = reusing(Type);

  async function gather(first: number): Promise<void> {
    const left = first % width;
    const count = Math.min(most, width - left);
    for (let top = 0; top < height; top += step) {
      const rows = Math.min(step, height - top);
      const piece = await values((first - left) * height + top * width, rows * width);
      for (let column = 0; column < count; column++) {
        const [from, to] = [left + column, column * height + top];
        for (let row = 0; row < rows; row++) strip[to + row] = piece[from + row * width] as number;
      }
    }
    [stripFirst, stripEnd] = [first, first + count];
  }

  return async (first, count) => {
    const result = room(count * height);
    for (let row = first; row < first + count; row = stripEnd) {
      if (row < stripFirst || row >= stripEnd) await gather(row);
      const end = Math.min(first + count, stripEnd);
      const rows = strip.subarray((row - stripFirst) * height, (end - stripFirst) * height);
      result.set(rows, (row - first) * height);
    }
    return result;
  };
}

/** The same matrix, or stack of them, with its rows and columns exchanged. */
export function transposedWeight(weight: Weight): Weight {
  const shape = [...weight.shape.slice(0, -2), ...weight.shape.slice(-2).reverse()];
  const decode = async (read: Reader) =>
    inBands(transposed(Float32Array, await weight.decode(read), weight.shape), shape);
  return { ...weight, shape, decode };
}
