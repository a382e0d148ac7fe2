// Works out what a caller's values are, and never guesses.

import { readBoolean, readCount, show, wrongArgument } from "../base/arguments.js";
import { regionOf, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { type DTypeRecord, dtypeOfArray, resolveDType } from "../dtype/dtype.js";
import { readPlainArray } from "./plain-array.js";
import { type Elements, packedStorage, plainStorage, type Storage } from "./storage.js";

export function toCastable(value: unknown): DTypeRecord {
  const dtype = resolveDType(value);
  if (dtype.isCastable) return dtype;
  throw new TensorSpecError("unsupported-dtype", `${dtype.name} holds no numbers of a fixed size.`);
}

/** The type of a view's elements. `howToSay` shows the caller how to state one. */
export function dtypeOfView(
  view: unknown,
  stated: unknown,
  howToSay: (dtype: string) => string,
): DTypeRecord {
  const arrayName = typedArrayName(view);
  if (stated === undefined) {
    const own = dtypeOfArray(arrayName);
    if (own && arrayName !== "Uint8Array" && arrayName !== "Uint16Array") return own;
    const [likely, others] =
      own?.size === 2
        ? ["float16", "bfloat16 or uint16"]
        : ["uint8", "float8, bool or the bytes of any type"];
    const problem = `The data is ${show(view)}, which could hold ${likely}, ${others}.`;
    throw new TensorSpecError("ambiguous-dtype", problem, `Say which: ${howToSay(likely)}.`);
  }
  const dtype = toCastable(stated);
  if (arrayName === plainStorage(dtype).arrayName) return dtype;
  const own = dtypeOfArray(arrayName);
  // An integer view may hold any type's bits, but a float view holds just what it says.
  if (!own || own.size === 1) return dtype;
  if (own.isFloating ? own.name === dtype.row.part : own.size === plainStorage(dtype).slotBytes)
    return dtype;
  const help = "To read its bytes as that type, pass a Uint8Array or a DataView of them.";
  throw new TensorSpecError(
    "dtype-mismatch",
    `The data is ${show(view)}, which does not hold ${dtype.name}.`,
    help,
  );
}

/** `option` is how the caller said whether the elements are packed. */
export function storageOf(dtype: DTypeRecord, isPacked: boolean, option: string): Storage {
  if (!isPacked) return plainStorage(dtype);
  if (dtype.bits < 8) return packedStorage(dtype);
  throw new TensorSpecError(
    "invalid-argument",
    `${option} is for types of under 8 bits, and ${dtype.name} has ${dtype.bits}.`,
  );
}

function readStorage(view: unknown, dtype: DTypeRecord, fromPacked: unknown): Storage {
  if (
    fromPacked === undefined &&
    dtype.bits < 8 &&
    !(typedArrayName(view) === "Int8Array" && dtype.row.array === "Int8Array")
  ) {
    const help = "Pass fromPacked: true for several to a byte, or fromPacked: false for one.";
    throw new TensorSpecError(
      "invalid-argument",
      `Bytes that hold ${dtype.name} may be packed or not.`,
      help,
    );
  }
  return storageOf(dtype, readBoolean(fromPacked, "fromPacked", false), "fromPacked");
}

export function readElements(
  values: unknown,
  options: { from?: unknown; fromPacked?: unknown; length?: unknown },
  howToSay: (dtype: string) => string,
): Elements {
  const { from, fromPacked } = options;
  if (Array.isArray(values)) {
    if (from === undefined && !fromPacked && options.length === undefined)
      return readPlainArray(values);
    const problem =
      "A plain array holds numbers, not bits, so it takes no from, fromPacked or length.";
    throw new TensorSpecError(
      "invalid-argument",
      problem,
      "Put bits in a typed array, such as Uint16Array.from(bits).",
    );
  }
  const region = regionOf(values, "The input");
  if (!region)
    throw wrongArgument("The input", "a typed array, a buffer or an array of numbers", values);
  const dtype = dtypeOfView(values, from, howToSay);
  const storage = readStorage(values, dtype, fromPacked);
  const { byteLength } = region;
  const length =
    options.length === undefined
      ? storage.lengthIn(byteLength)
      : readCount(options.length, "length");
  const needed = storage.bytesFor(length);
  if (needed === byteLength) return { storage, region, length };
  const problem =
    options.length === undefined
      ? `${byteLength} bytes are not a whole number of ${dtype.name} elements, of ${dtype.size} bytes each.`
      : `A length of ${length} ${dtype.name} elements takes ${needed} bytes, but the input has ${byteLength}.`;
  throw new TensorSpecError("invalid-argument", problem);
}
