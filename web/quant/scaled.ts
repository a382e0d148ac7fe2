import { readBoolean, readOptions } from "../base/arguments.js";
import { apartFrom, type Float16ArrayLike, type TypedArray } from "../base/bytes.js";
import { storageOf } from "../cast/elements.js";
import { readOutput } from "../cast/output.js";
import { type Elements, plainStorage, type Storage } from "../cast/storage.js";
import { readTensor } from "../cast/tensor.js";
import type { Tensor, TensorInput } from "../cast/types.js";
import type { DType, DTypeLike, DTypeName, NameOf } from "../dtype/types.js";
import { addShape } from "../shape/codes.js";
import type { Extent } from "../shape/extent.js";
import { quantCore, quantStaging, scaleWindow } from "../wasm/quant.js";
import { forEachChunk, readFloatDType, requireReal } from "./floats.js";
import { describeTiling, finishChunk, readTarget } from "./layout.js";
import {
  readScaling,
  requireUsableScales,
  requireZeroPointsWithin,
  type Terms,
} from "./scaling.js";
import { CHUNK_LENGTH } from "./tables.generated.js";
import type { PackedTensor, Scaling } from "./types.js";

function applyScaling(
  given: Elements & Extent,
  terms: Terms,
  to: Storage,
  { quantizes, out }: { quantizes: boolean; out: unknown },
): TypedArray {
  const { layout, shape, zeroPoints } = terms;
  requireReal(given.storage.dtype, "The tensor");
  const quantized = (quantizes ? to : given.storage).dtype;
  requireZeroPointsWithin(terms, quantized);
  const result = readOutput(out, to, given.length);
  const source = { ...given, region: apartFrom(result, given.region) };
  const scales = apartFrom(result, terms.scales);
  quantCore.ask(
    (core) => core.startScaling(),
    addShape(describeTiling(given.shape, layout), shape),
  );

  const points = new Float32Array(Math.min(terms.scales.length, CHUNK_LENGTH)).fill(
    zeroPoints[0] ?? 0,
  );
  const bring = (start: number, count: number) => {
    if (zeroPoints.length > 1) points.set(zeroPoints.subarray(start, start + count));
    scaleWindow.stage(scales, 4 * start, 4 * count, 0);
    scaleWindow.stage(points, 0, 4 * count, 1);
  };
  forEachChunk(source, (start, count) => {
    finishChunk(() => {
      const message = quantCore.begin().addFlag(quantizes).add(quantized.id).add(to.id);
      return quantCore.ask(
        (core) => core.scaleChunk(),
        message.add(start).add(count).add(source.storage.id),
      );
    }, bring);
    quantStaging.collect(result, to.bytesFor(start), to.bytesFor(count));
  });
  return result;
}

/**
 * `(code - zeroPoint) * scale`, in float32. For another dtype, the result is then cast.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` for a scale that does not fit, with the `block`
 * or the `axis` that it would fit.
 * @example
 * ```ts
 * const codes = { data: Int8Array.of(1, 2, 3, 4), shape: [2, 2] };
 * const scale = { data: Float32Array.of(0.5, 10), shape: [2] };
 * dequantize(codes, { scale, axis: 0 }).data; // Float32Array.of(0.5, 1, 30, 40)
 * ```
 */
export function dequantize<D extends DTypeLike = "float32">(
  tensor: TensorInput,
  scaling: Scaling,
  options?: { as?: D; out?: TypedArray | Float16ArrayLike },
): Tensor<NameOf<D>> {
  const { as, out } = readOptions(options, ["as", "out"]);
  const dtype = readFloatDType(as, "as");
  const terms = readScaling(scaling);
  const source = readTensor(tensor);
  const data = applyScaling(source, terms, plainStorage(dtype), { quantizes: false, out });
  return { dtype: dtype.name, shape: source.shape, data } as Tensor<NameOf<D>>;
}

/**
 * ONNX's QuantizeLinear: divides by the scale in float32, rounds ties to even, adds the zero point,
 * and saturates. NaN gives what `cast` gives.
 *
 * @throws {@link TensorSpecError} `invalid-argument` for a scale that is not positive and finite, or
 * a zero point out of range.
 * @example
 * ```ts
 * const values = { data: Float32Array.of(0.25, 0.75, -3, 1000), shape: [4] };
 * quantize(values, "int8", { scale: 0.5 }).data; // Int8Array.of(0, 2, -6, 127)
 * quantize(values, "int4", { scale: 0.5 }, { toPacked: true }).data; // Uint8Array.of(0x20, 0x7a)
 * ```
 */
export function quantize<D extends DTypeName>(
  tensor: TensorInput,
  to: D | DType<D>,
  scaling: Scaling,
  options?: { toPacked?: false; out?: TypedArray | Float16ArrayLike },
): Tensor<D>;
export function quantize<D extends DTypeLike>(
  tensor: TensorInput,
  to: D,
  scaling: Scaling,
  options?: { toPacked?: false; out?: TypedArray | Float16ArrayLike },
): Tensor<NameOf<D>>;
export function quantize(
  tensor: TensorInput,
  to: DTypeLike,
  scaling: Scaling,
  options: { toPacked: true; out?: Uint8Array },
): PackedTensor;
export function quantize<D extends DTypeLike>(
  tensor: TensorInput,
  to: D,
  scaling: Scaling,
  options?: object,
): Tensor<NameOf<D>> | PackedTensor {
  const { toPacked, out } = readOptions(options, ["toPacked", "out"]);
  const dtype = readTarget(to);
  const packed = readBoolean(toPacked, "toPacked", false);
  const storage = storageOf(dtype, packed, "toPacked");
  const terms = readScaling(scaling);
  requireUsableScales(terms);
  const source = readTensor(tensor);
  const data = applyScaling(source, terms, storage, { quantizes: true, out });
  const result = { dtype: dtype.name, shape: source.shape, data };
  return packed ? ({ ...result, packed } as PackedTensor) : (result as Tensor<NameOf<D>>);
}
