import { show, wrongArgument } from "../base/arguments.js";
import { regionOf, type TypedArray, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { dtypeOfArray } from "../dtype/dtype.js";
import type { Storage } from "./storage.js";

/** The caller's `out`, once it is known to fit; or else a new array. */
export function readOutput(out: unknown, storage: Storage, length: number): TypedArray {
  if (out === undefined) return storage.allocate(length);
  const { dtype, arrayName } = storage;
  const given = typedArrayName(out);
  // A Float16Array or a Uint8ClampedArray stores its type just as well.
  if (given !== arrayName && dtypeOfArray(given)?.row !== dtype.row) {
    const what = `For ${storage.elements > 1 ? "packed " : ""}${dtype.name}, out`;
    throw wrongArgument(what, `of type ${arrayName}`, out);
  }
  const array = regionOf(out, "out") as TypedArray;
  const slots = storage.slotsFor(length);
  if (array.length === slots) return array;
  throw new TensorSpecError(
    "invalid-argument",
    `out is ${show(out)} of length ${array.length}, but the result needs ${slots}.`,
  );
}
