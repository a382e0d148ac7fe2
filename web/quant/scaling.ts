// Checks a caller's scale and zero point, and gives them as float32.

import { isObject, readObject, readOptions, wrongArgument } from "../base/arguments.js";
import { typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { converted } from "../cast/convert.js";
import { type Elements, plainStorage } from "../cast/storage.js";
import { readTensor } from "../cast/tensor.js";
import { type DTypeRecord, resolveDType } from "../dtype/dtype.js";
import type { Extent } from "../shape/extent.js";
import { requireReal } from "./floats.js";
import { readLayout } from "./layout.js";
import type { Layout } from "./types.js";

export interface Terms {
  readonly layout: Layout;
  readonly shape: number[];
  readonly scales: Float32Array;
  /** One for each scale, or one for all. */
  readonly zeroPoints: Float64Array;
}

function readTerm(value: unknown, what: string): Elements & Extent {
  if (typeof value === "number") return readTensor({ data: Float64Array.of(value), shape: [] });
  if (isObject(value) && !Array.isArray(value) && !ArrayBuffer.isView(value))
    return readTensor(value);
  throw wrongArgument(what, "a number or a tensor", value, "A tensor is { data, shape }.");
}

function readScales(value: unknown): Pick<Terms, "shape" | "scales"> {
  const given = readTerm(value, "scale");
  const { dtype } = given.storage;
  if (typedArrayName(given.region) === "Float32Array" && dtype.name === "float32")
    return { shape: given.shape, scales: given.region as Float32Array };
  if (dtype.isFloating) {
    const scales = converted(given, plainStorage(resolveDType("float32"))) as Float32Array;
    return { shape: given.shape, scales };
  }
  const help = 'If its bytes are powers of two, as in MXFP4, give it dtype: "float8_e8m0fnu".';
  const problem = `The scale must be of a float dtype, not ${dtype.name}.`;
  throw new TensorSpecError("unsupported-dtype", problem, dtype.size === 1 ? help : undefined);
}

function readZeroPoints(value: unknown, shape: number[]): Float64Array {
  const given = readTerm(value, "zeroPoint");
  requireReal(given.storage.dtype, "zeroPoint");
  if (given.shape.length === 0 || given.shape.join() === shape.join())
    return converted(given, plainStorage(resolveDType("float64"))) as Float64Array;
  const problem = `The zero point has shape [${given.shape.join(", ")}], but the scale has [${shape.join(", ")}].`;
  throw new TensorSpecError("shape-mismatch", problem);
}

export function readScaling(value: unknown): Terms {
  const fields = ["scale", "zeroPoint", "axis", "block"] as const;
  const {
    scale,
    zeroPoint = 0,
    axis,
    block,
  } = readOptions(readObject(value, "The scaling"), fields);
  const layout = readLayout({ axis, block });
  const { shape, scales } = readScales(scale);
  return { layout, shape, scales, zeroPoints: readZeroPoints(zeroPoint, shape) };
}

function placeOf({ length }: ArrayLike<number>, index: number): string {
  return length > 1 ? ` at index ${index}` : "";
}

/** `dtype` is the quantized one. */
export function requireZeroPointsWithin({ zeroPoints }: Terms, dtype: DTypeRecord): void {
  const { min, max } = dtype.isFloating ? { min: 0, max: 0 } : resolveDType(dtype.row.part);
  const [lowest, highest] = [Number(min), Number(max)];
  for (let i = 0; i < zeroPoints.length; i++) {
    const point = zeroPoints[i] as number;
    if (point >= lowest && point <= highest && Math.floor(point) === point) continue;
    const rule = dtype.isFloating ? "only 0" : `a whole number from ${min} to ${max}`;
    const problem = `The zero point${placeOf(zeroPoints, i)} is ${point}, but ${dtype.name} takes ${rule}.`;
    throw new TensorSpecError("invalid-argument", problem);
  }
}

export function requireUsableScales({ scales }: Terms): void {
  for (let i = 0; i < scales.length; i++) {
    const scale = scales[i] as number;
    if (scale > 0 && scale < Infinity) continue;
    const problem = `The scale${placeOf(scales, i)} is ${scale} as float32, but it must be positive and finite.`;
    throw new TensorSpecError("invalid-argument", problem, "chooseScaling gives scales that are.");
  }
}
