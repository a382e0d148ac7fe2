import type { Float16ArrayLike, TypedArray } from "../base/bytes.js";
import type { ArrayOf, DTypeLike, DTypeName, NameOf } from "../dtype/types.js";

/** What `cast` reads. */
export type Values =
  ArrayBufferView | ArrayBufferLike | readonly number[] | readonly bigint[] | readonly boolean[];

/** How `cast` reads its input and writes its result. */
export interface CastOptions {
  /**
   * What the input holds. **Required** for a Uint8Array, Uint16Array, DataView or bare buffer, which
   * could hold several types. Bytes are read little-endian at any alignment; a wider view must have
   * this type's width. Other typed arrays are their own type; `number[]` is float64 and `bigint[]`
   * int64, and plain arrays refuse `from`.
   */
  from?: DTypeLike;
  /** Required when bytes hold a sub-byte type. Packed means first element in the lowest bits. */
  fromPacked?: boolean;
  /** Elements to read, for packed input whose last byte is not full. */
  length?: number;
  /** Packs a sub-byte result into a Uint8Array. */
  toPacked?: boolean;
  /**
   * By default a float overflows to infinity (else NaN, else its largest value), an integer wraps,
   * and float to integer saturates with NaN giving 0.
   */
  overflow?: "saturate" | "throw";
  /** Takes the result. It has the result's type and length, and may overlap the input. */
  out?: TypedArray | Float16ArrayLike;
}

/** Row-major, one element per slot. A union over D, so that testing `dtype` narrows `data`. */
export type Tensor<D extends DTypeName = DTypeName> = D extends unknown
  ? [ArrayOf<D>] extends [never]
    ? never
    : { dtype: D; shape: number[]; data: ArrayOf<D> }
  : never;

/** A tensor of ours, or of a class with its fields. In generic code, this form keeps `D`. */
export type TypedTensor<D extends DTypeName> =
  Tensor<D> | { readonly dtype: D; readonly shape: readonly number[]; readonly data: ArrayOf<D> };

/**
 * One of three forms:
 * - Ours. `dtype` is required just where `from` would be, and sub-byte data may be `packed`.
 * - ONNX Runtime's, whose float16 may be a Float16Array and whose 4-bit types are packed.
 * - TensorFlow.js's. It is read by value, whatever array its `dataSync()` gives.
 */
export type TensorInput =
  | { data: ArrayBufferView; shape: readonly number[]; dtype?: DTypeLike; packed?: boolean }
  | { data: unknown; dims: readonly number[]; type: string }
  | { data: unknown; dataSync(): unknown; shape: readonly number[]; dtype: string };

/** The dtypes that need no `dtype` to be read from an array. */
interface DTypeOfArray {
  Int8Array: "int8";
  Uint8ClampedArray: "uint8";
  Int16Array: "int16";
  Int32Array: "int32";
  Uint32Array: "uint32";
  BigInt64Array: "int64";
  BigUint64Array: "uint64";
  Float16Array: "float16";
  Float32Array: "float32";
  Float64Array: "float64";
}

/** A tensor of the same dtype as `T`, as far as its type shows that. */
export type TensorOf<T extends TensorInput> = T extends { dtype: infer D extends DTypeLike }
  ? Tensor<NameOf<D>>
  : "dtype" | "type" extends Exclude<"dtype" | "type", keyof T>
    ? T["data"] extends { [Symbol.toStringTag]: infer Name extends keyof DTypeOfArray }
      ? Tensor<DTypeOfArray[Name]>
      : Tensor
    : Tensor;
