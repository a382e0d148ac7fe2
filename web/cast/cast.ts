import { readBoolean, readOptions } from "../base/arguments.js";
import type { TypedArray } from "../base/bytes.js";
import type { DTypeRecord } from "../dtype/dtype.js";
import type { ArrayOf, DType, DTypeLike, DTypeName, NameOf } from "../dtype/types.js";
import { convert } from "./convert.js";
import { readElements, storageOf, toCastable } from "./elements.js";
import { readOutput } from "./output.js";
import { readOverflow, refuseOverflow } from "./overflow.js";
import type { Elements } from "./storage.js";
import { readTensor } from "./tensor.js";
import type { CastOptions, Tensor, TensorInput, Values } from "./types.js";

function castElements(
  source: Elements,
  dtype: DTypeRecord,
  { overflow: given, out, toPacked }: { overflow?: unknown; out?: unknown; toPacked?: unknown },
): TypedArray {
  const overflow = readOverflow(given);
  const { length } = source;
  const storage = storageOf(dtype, readBoolean(toPacked, "toPacked", false), "toPacked");
  const region = readOutput(out, storage, length);
  if (overflow === "throw") refuseOverflow(source, storage);
  convert(source, { storage, region, length }, overflow === "saturate");
  return region;
}

const CAST_OPTIONS = ["from", "fromPacked", "length", "toPacked", "overflow", "out"] as const;

/**
 * Converts between any two dtypes that hold numbers. Into a float it rounds once, to nearest, ties
 * to even. From a float into an integer it truncates.
 *
 * @throws {@link TensorSpecError} `ambiguous-dtype` when the input needs `from`; `overflow`, with the
 * first index and value, when asked to.
 * @example
 * ```ts
 * const half = cast([0.1, 1], "float16");
 * half; // Uint16Array.of(0x2e66, 0x3c00)
 * cast(half, "float32", { from: "float16" }); // Float32Array.of(0.0999755859375, 1)
 * cast([-4, -4, 7], "int4", { toPacked: true }); // Uint8Array.of(0xcc, 0x07)
 * cast([1000], "float8_e4m3fn", { overflow: "throw" }); // throws overflow
 * ```
 */
export function cast<D extends DTypeLike>(
  values: Values,
  to: D,
  options?: CastOptions & { toPacked?: false },
): ArrayOf<D>;
export function cast(
  values: Values,
  to: DTypeLike,
  options: CastOptions & { toPacked: true },
): ArrayOf<"uint8">;
export function cast<D extends DTypeLike>(
  values: Values,
  to: D,
  options?: CastOptions,
): ArrayOf<D | "uint8">;
export function cast(values: Values, to: DTypeLike, options?: CastOptions): TypedArray {
  const settings = readOptions(options, CAST_OPTIONS);
  const dtype = toCastable(to);
  const howToSay = (likely: string) => `cast(values, "${dtype.name}", { from: "${likely}" })`;
  return castElements(readElements(values, settings, howToSay), dtype, settings);
}

/**
 * {@link cast} for a tensor: ours, or TensorFlow.js's or ONNX Runtime's as it comes.
 *
 * @example
 * ```ts
 * const output = { type: "float16", dims: [1, 2], data: Uint16Array.of(0x3c00, 0xc000) };
 * castTensor(output, "float32"); // { dtype: "float32", shape: [1, 2], data: Float32Array.of(1, -2) }
 * ```
 */
export function castTensor<D extends DTypeName>(
  tensor: TensorInput,
  to: D | DType<D>,
  options?: Pick<CastOptions, "overflow" | "out">,
): Tensor<D>;
export function castTensor<D extends DTypeLike>(
  tensor: TensorInput,
  to: D,
  options?: Pick<CastOptions, "overflow" | "out">,
): Tensor<NameOf<D>>;
export function castTensor(tensor: TensorInput, to: DTypeLike, options?: unknown): Tensor {
  const settings = readOptions(options, ["overflow", "out"]);
  const dtype = toCastable(to);
  const source = readTensor(tensor);
  return {
    dtype: dtype.name,
    shape: source.shape,
    data: castElements(source, dtype, settings),
  } as Tensor;
}
