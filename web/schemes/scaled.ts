// What every scheme comes down to: (code - zeroPoint) * scale + bias, a band of rows at a time.

import type { DTypeName } from "../dtype/types.js";
import { dequantize } from "../quant/scaled.js";
import { gridOf } from "./blocks.js";
import { unsure, widthOf } from "./parts.js";
import type { Part, Reader, Rows, Values } from "./types.js";
import { inBands, reusing, wholeOf } from "./values.js";

type Terms = Rows<Uint8Array | Float32Array>;

export interface Scaled {
  readonly shape: readonly number[];
  /** One to a slot. */
  readonly codes: Rows<Uint8Array | Int32Array | Float32Array>;
  readonly dtype: DTypeName;
  readonly block: readonly number[];
  /** These have one value for each block. */
  readonly scales: Terms;
  readonly zeroPoints?: Terms | number;
  readonly biases?: Terms;
  /** Where a row's blocks are not runs of columns: each column's block. The codes are then unsigned. */
  readonly groups?: Int32Array;
}

/** Undefined if there are none, or if they are just what the block gives. */
export async function groupsIn(
  read: Reader,
  part: Part | undefined,
  groupSize: number,
): Promise<Int32Array | undefined> {
  if (!part) return undefined;
  const groups = await wholeOf(read.floats(part), part);
  // compressed-tensors leaves -1 where it has no order.
  if (groups.every((group, i) => group === -1 || group === Math.floor(i / groupSize)))
    return undefined;
  const count = Math.ceil(groups.length / groupSize);
  if (groups.every((group) => Number.isInteger(group) && group >= 0 && group < count))
    return Int32Array.from(groups);
  throw unsure(part, `names a group that is not among the ${count} of its weight`);
}

/** Which row of the blocks' grid a row of the weight lies in. */
function gridRowOf(row: number, { shape, block }: Scaled): number {
  let [index, stride, rest] = [0, 1, row];
  for (let axis = shape.length - 2; axis >= 0; axis--) {
    const [size, step] = [shape[axis] as number, block[axis] as number];
    index += stride * Math.floor((rest % size) / step);
    stride *= Math.ceil(size / step);
    rest = Math.floor(rest / size);
  }
  return index;
}

/** One row of terms for each of these rows of the weight. */
async function termsFor(
  terms: Terms,
  weight: Scaled,
  first: number,
  count: number,
): Promise<Float32Array> {
  if (weight.block.slice(0, -1).every((size) => size === 1))
    return new Float32Array(await terms(first, count));
  const rows = Array.from({ length: count }, (_, i) => gridRowOf(first + i, weight));
  const [top, bottom] = [
    rows.reduce((a, b) => Math.min(a, b)),
    rows.reduce((a, b) => Math.max(a, b)) + 1,
  ];
  const stored = await terms(top, bottom - top);
  const width = stored.length / (bottom - top);
  const result = new Float32Array(count * width);
  for (const [i, row] of rows.entries())
    result.set(stored.subarray((row - top) * width, (row - top + 1) * width), i * width);
  return result;
}

function decodeByGroups(
  codes: ArrayLike<number>,
  columns: Int32Array,
  scales: Float32Array,
  zeroPoints: Float32Array | number,
  out: Float32Array,
): void {
  const points = typeof zeroPoints === "number" ? scales.map(() => zeroPoints) : zeroPoints;
  const count = out.length / columns.length;
  for (let row = 0, i = 0; row < count; row++) {
    const first = (row * scales.length) / count;
    for (let column = 0; column < columns.length; column++, i++) {
      const group = first + (columns[column] as number);
      out[i] = ((codes[i] as number) - (points[group] as number)) * (scales[group] as number);
    }
  }
}

/** The rows are whole blocks of `step`. */
function addBiases(biases: Float32Array, step: number, out: Float32Array): void {
  for (let group = 0, i = 0; group < biases.length; group++) {
    const bias = biases[group] as number;
    for (const end = i + step; i < end; i++) out[i] = (out[i] as number) + bias;
  }
}

export function scaledValues(weight: Scaled): Values<Float32Array> {
  const { shape, dtype, block, zeroPoints: points = 0, biases, groups } = weight;
  const [width, step, across] = [widthOf(shape), widthOf(block), widthOf(gridOf(shape, block))];
  const room = reusing(Float32Array);

  async function decodeRows(first: number, count: number): Promise<Float32Array> {
    const out = room(count * width);
    const read = (terms: Terms) => termsFor(terms, weight, first, count);
    const scales = await read(weight.scales);
    const zeroPoints = typeof points === "number" ? points : await read(points);
    const data = await weight.codes(first, count);
    if (groups) decodeByGroups(data, groups, scales, zeroPoints, out);
    else {
      const grid = (terms: Float32Array) => ({ data: terms, shape: [count, across] });
      const zeroPoint = typeof zeroPoints === "number" ? zeroPoints : grid(zeroPoints);
      const scaling = { scale: grid(scales), zeroPoint, block: [step] };
      dequantize({ data, dtype, shape: [count, width] }, scaling, { out });
    }
    if (biases) addBiases(await read(biases), step, out);
    return out;
  }

  return inBands(decodeRows, shape);
}
