import { type Fields, readString } from "../base/arguments.js";
import type { Shape, ShapeLike } from "../shape/types.js";
import { type DTypeRecord, resolveDType, resolveSpelling } from "./dtype.js";
import type { DTypeLike, DTypeName } from "./types.js";

/** A tensor's type. */
export interface TensorSpec {
  dtype: DTypeName;
  shape: Shape | null;
}

/** Ours, TensorFlow.js's or ONNX Runtime's. */
export type TensorLike = { shape: ShapeLike; dtype: DTypeLike } | { dims: ShapeLike; type: string };

/** ONNX Runtime's tensors have `type` and `dims`, where the others have `dtype` and `shape`. */
export function isOnnxTensor(tensor: Fields): boolean {
  return "dims" in tensor;
}

export function dtypeOfTensor(tensor: Fields): DTypeRecord {
  return isOnnxTensor(tensor)
    ? resolveSpelling(readString(tensor.type, "type"))
    : resolveDType(tensor.dtype);
}

/** Yet to be checked. */
export function shapeOfTensor(tensor: Fields): unknown {
  return isOnnxTensor(tensor) ? tensor.dims : tensor.shape;
}
