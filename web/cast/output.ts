import { show, wrongArgument } from "../base/arguments.js";
import { allocating, regionOf, type TypedArray, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { type Entry, entryOfArray } from "../dtype/dtype.js";

function slotsFor(dtype: Entry, length: number, packed: boolean): number {
  if (packed) return Math.ceil((length * dtype.bits) / 8);
  return dtype.isComplex ? 2 * length : length;
}

export function allocate(dtype: Entry, length: number, packed: boolean): TypedArray {
  const Storage = (!packed && dtype.arrayType) || Uint8Array;
  return allocating(length * dtype.size, () => new Storage(slotsFor(dtype, length, packed)));
}

/** The caller's `out`, once it is known to fit; or else a new array. */
export function readOutput(
  out: unknown,
  dtype: Entry,
  length: number,
  packed: boolean,
): TypedArray {
  if (out === undefined) return allocate(dtype, length, packed);
  const wanted = packed ? "Uint8Array" : dtype.row.array;
  const given = typedArrayName(out);
  // A Float16Array or a Uint8ClampedArray stores its type just as well.
  if (given !== wanted && (packed || entryOfArray(given)?.row !== dtype.row)) {
    throw wrongArgument(
      `For ${packed ? "packed " : ""}${dtype.name}, out`,
      `of type ${wanted}`,
      out,
    );
  }
  const array = regionOf(out, "out") as TypedArray;
  const slots = slotsFor(dtype, length, packed);
  if (array.length === slots) return array;
  throw new TensorSpecError(
    "invalid-argument",
    `out is ${show(out)} of length ${array.length}, but the result needs ${slots}.`,
  );
}
