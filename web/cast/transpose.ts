import { readArray, readOptions, wrongArgument } from "../base/arguments.js";
import {
  apartFrom,
  copyBytes,
  type Float16ArrayLike,
  type Region,
  type TypedArray,
} from "../base/bytes.js";
import type { DTypeName } from "../dtype/types.js";
import { readOutput } from "./output.js";
import { holdsWords, permuteWords, WORD_BYTES } from "./permute-words.js";
import { TILE_BYTES } from "./tables.generated.js";
import { readTensor, unpacked } from "./tensor.js";
import { type Axis, copyAsOneTile, inLoopOrder, Tiles } from "./tiles.js";
import type { Tensor, TensorInput, TensorOf, TypedTensor } from "./types.js";

const WIDEST_LANE = 8;
// Up to here, the copies into the core and out stay in the processor's cache.
const MOST_CACHED_BYTES = 2 ** 18;

function readOrder(axes: unknown, given: readonly unknown[] | undefined, rank: number): number[] {
  const order: number[] = [];
  for (let i = 0; i < rank; i++) {
    const axis = given ? (given[i] as number) : ~i;
    if (!Number.isInteger(axis) || axis < -rank || axis >= rank) break;
    const counted = (axis + rank) % rank;
    if (!order.includes(counted)) order.push(counted);
  }
  if (order.length === rank && (given ?? order).length === rank) return order;
  throw wrongArgument("axes", `each of the ${rank} axes once`, axes);
}

/** Neighbours that stay neighbours become one axis. An element too wide for a lane is an axis too. */
function axesOf(shape: number[], order: number[], elementBytes: number, lane: number): Axis[] {
  const axes = [];
  let last = { size: elementBytes / lane, from: lane, to: lane };
  for (let i = order.length - 1; i >= 0; i--) {
    const axis = order[i] as number;
    const size = shape[axis] as number;
    let from = elementBytes;
    for (let inner = axis + 1; inner < shape.length; inner++) from *= shape[inner] as number;
    if (size === 1 || from === last.size * last.from) last.size *= size;
    else {
      if (last.size > 1) axes.push(last);
      last = { size, from, to: last.size * last.to };
    }
  }
  if (last.size > 1) axes.push(last);
  return axes;
}

function permute(source: Region, target: Region, axes: Axis[], lane: number): void {
  const { byteLength } = target;
  const isWide = lane === WORD_BYTES && byteLength > MOST_CACHED_BYTES;
  if (byteLength === 0 || axes.length < 2) copyBytes(source, target);
  else if (isWide && holdsWords(source)) permuteWords(source, target, inLoopOrder(axes));
  else if (byteLength <= TILE_BYTES) copyAsOneTile(source, target, axes, lane);
  else new Tiles(source, target, lane).copy(axes);
}

/**
 * NumPy's `transpose`, for every dtype of fixed size. `axes` defaults to the reverse order.
 *
 * @example
 * ```ts
 * const pixels = { data: Int32Array.of(1, 2, 3, 4, 5, 6), shape: [1, 2, 3] };
 * transpose(pixels, [2, 0, 1]); // { dtype: "int32", shape: [3, 1, 2], data: Int32Array.of(1, 4, 2, 5, 3, 6) }
 * ```
 */
export function transpose<D extends DTypeName>(
  tensor: TypedTensor<D>,
  axes?: readonly number[],
  options?: { out?: TypedArray | Float16ArrayLike },
): Tensor<D>;
export function transpose<const T extends TensorInput>(
  tensor: T,
  axes?: readonly number[],
  options?: { out?: TypedArray | Float16ArrayLike },
): TensorOf<T>;
export function transpose(
  tensor: TensorInput,
  axes?: readonly number[],
  options?: { out?: TypedArray | Float16ArrayLike },
): Tensor {
  const { out } = readOptions(options, ["out"]);
  const given = axes === undefined ? axes : readArray(axes, "axes");
  const { storage, region, shape, length } = unpacked(readTensor(tensor));
  const order = readOrder(axes, given, shape.length);
  const data = readOutput(out, storage, length);
  const source = apartFrom(data, region);
  const lane = Math.min(storage.bytes, WIDEST_LANE);
  permute(source, data, axesOf(shape, order, storage.bytes, lane), lane);
  return {
    dtype: storage.dtype.name,
    shape: order.map((axis) => shape[axis]),
    data,
  } as Tensor;
}
