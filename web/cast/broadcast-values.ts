import { readOptions } from "../base/arguments.js";
import { copyOf, mayOverlap, type TypedArray } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { toEntry } from "../dtype/dtype.js";
import type { DTypeLike, NameOf } from "../dtype/types.js";
import { writeShapes } from "../shape/write.js";
import { unwrap } from "../wasm/module.js";
import { core, scratch } from "../wasm/root.js";
import { collectOutput, stageInput } from "./convert.js";
import { readOutput } from "./output.js";
import { repeat } from "./repeat.js";
import { readExtent, readTensor, unpacked } from "./tensor.js";
import type { Tensor, TensorInput } from "./types.js";

/** A tensor of the same dtype as `T`, as far as its type shows that. */
export type TensorOf<T extends TensorInput> = T extends { dtype: infer D extends DTypeLike }
  ? Tensor<NameOf<D>>
  : Tensor;

/**
 * Repeats a tensor's elements to fill a larger shape.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` unless the tensor's shape broadcasts to exactly that one.
 * @example
 * ```ts
 * broadcastTo({ data: Int32Array.of(1, 2), shape: [2, 1] }, [2, 3]).data; // Int32Array.of(1, 1, 1, 2, 2, 2)
 * ```
 */
export function broadcastTo<const T extends TensorInput>(
  tensor: T,
  shape: readonly number[],
  options?: { out?: TypedArray },
): TensorOf<T> {
  const { out } = readOptions(options, ["out"]);
  const { dtype, region, shape: from } = unpacked(readTensor(tensor));
  const extent = readExtent(shape);
  writeShapes([from, extent.shape]);
  const runs = unwrap(core().planStretch());
  const data = readOutput(out, dtype, extent.length, false);
  const isUsable = region.byteOffset % data.BYTES_PER_ELEMENT === 0 && !mayOverlap(region, data);
  repeat(isUsable ? region : copyOf(region), data, dtype.size, dtype.isComplex ? 2 : 1, runs);
  return { dtype: dtype.name, shape: extent.shape, data } as TensorOf<T>;
}

const DONE = 0;
const FEED = 1;

/**
 * Sums a tensor down to a shape that broadcasts to its own: the gradient of {@link broadcastTo}.
 * Floats accumulate in float64 and round once; integers wrap.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype` for bool and quantized types.
 * @example
 * ```ts
 * sumToShape({ data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] }, [2]).data; // Float32Array.of(4, 6)
 * ```
 */
export function sumToShape<const T extends TensorInput>(
  tensor: T,
  shape: readonly number[],
  options?: { out?: TypedArray },
): TensorOf<T> {
  const { out } = readOptions(options, ["out"]);
  const source = unpacked(readTensor(tensor));
  const { dtype } = source;
  if (dtype.isBool || dtype.isQuantized) {
    const help = 'Convert it first: castTensor(tensor, "int32").';
    throw new TensorSpecError(
      "unsupported-dtype",
      `sumToShape sums integers, floats and complex numbers, not ${dtype.name}.`,
      help,
    );
  }
  const extent = readExtent(shape);
  writeShapes([extent.shape, source.shape]);
  unwrap(core().startSum(dtype.id));
  const data = readOutput(out, dtype, extent.length, false);
  const input = mayOverlap(source.region, data) ? copyOf(source.region) : source.region;
  if (source.length === 0)
    (data as Uint8Array).fill((dtype.isInteger && dtype.size === 8 ? 0n : 0) as number);
  const { size } = toEntry(dtype.row.part);
  for (let action = core().stepSum(); action !== DONE; action = core().stepSum()) {
    const step = scratch().begin().reserve(2);
    const [start, byteLength] = [(step[0] as number) * size, (step[1] as number) * size];
    if (action === FEED) stageInput(input, start, byteLength);
    else collectOutput(data, start, byteLength);
  }
  return { dtype: dtype.name, shape: extent.shape, data } as TensorOf<T>;
}
