// Works out what a caller's values are, and never guesses.

import { readBoolean, readCount, show, wrongArgument } from "../base/arguments.js";
import { type Region, regionOf, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { type Entry, entryOfArray, toEntry } from "../dtype/dtype.js";
import { allocate } from "./output.js";

/** Numbers of a known type, somewhere in memory. */
export interface Elements {
  readonly dtype: Entry;
  readonly region: Region;
  readonly length: number;
  readonly packed: boolean;
}

export function byteLengthOf(dtype: Entry, length: number, packed: boolean): number {
  return packed ? Math.ceil((length * dtype.bits) / 8) : length * dtype.size;
}

export function toCastable(dtype: unknown): Entry {
  const entry = toEntry(dtype);
  if (entry.isCastable) return entry;
  throw new TensorSpecError("unsupported-dtype", `${entry.name} holds no numbers of a fixed size.`);
}

function readPlainArray(values: readonly unknown[]): Elements {
  const kind = values.length === 0 ? "number" : typeof values[0];
  const dtype = toEntry(kind === "bigint" ? "int64" : kind === "boolean" ? "bool" : "float64");
  const wanted = kind === "bigint" || kind === "boolean" ? kind : "number";
  const region = allocate(dtype, values.length, false);
  for (let index = 0; index < region.length; index++) {
    const value = values[index];
    if (typeof value !== wanted) {
      const help = Array.isArray(value)
        ? "Flatten nested arrays first: values.flat(Infinity)."
        : undefined;
      throw wrongArgument(
        `Element ${index}`,
        index === 0 ? "a number" : `a ${wanted} like the first`,
        value,
        help,
      );
    }
    (region as Record<number, unknown>)[index] = value;
    if (wanted === "bigint" && region[index] !== value) {
      throw wrongArgument(
        `Element ${index}`,
        "within int64",
        value,
        "Pass unsigned 64-bit values in a BigUint64Array.",
      );
    }
  }
  return { dtype, region, length: region.length, packed: false };
}

/** The type of a view's elements. `howToSay` shows the caller how to state one. */
export function dtypeOfView(
  view: unknown,
  stated: unknown,
  howToSay: (dtype: string) => string,
): Entry {
  const arrayName = typedArrayName(view);
  const own = entryOfArray(arrayName);
  if (stated === undefined) {
    if (own && arrayName !== "Uint8Array" && arrayName !== "Uint16Array") return own;
    const [likely, others] =
      own?.size === 2
        ? ["float16", "bfloat16 or uint16"]
        : ["uint8", "float8, bool or the bytes of any type"];
    const problem = `The data is ${show(view)}, which could hold ${likely}, ${others}.`;
    throw new TensorSpecError("ambiguous-dtype", problem, `Say which: ${howToSay(likely)}.`);
  }
  const dtype = toCastable(stated);
  const part = toEntry(dtype.row.part);
  // An integer view may hold any type's bits, but a float view holds just what it says.
  if (!own || own.size === 1 || (own.isFloating ? own === part : own.size === part.size))
    return dtype;
  const help = "To read its bytes as that type, pass a Uint8Array or a DataView of them.";
  throw new TensorSpecError(
    "dtype-mismatch",
    `The data is ${show(view)}, which does not hold ${dtype.name}.`,
    help,
  );
}

export function requireSubByte(dtype: Entry, option: string): void {
  if (dtype.bits < 8) return;
  throw new TensorSpecError(
    "invalid-argument",
    `${option} is for types of under 8 bits, and ${dtype.name} has ${dtype.bits}.`,
  );
}

function readPacking(view: unknown, dtype: Entry, fromPacked: unknown): boolean {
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
  const packed = readBoolean(fromPacked, "fromPacked", false);
  if (packed) requireSubByte(dtype, "fromPacked");
  return packed;
}

export function readElements(
  values: unknown,
  to: Entry,
  options: { from?: unknown; fromPacked?: unknown; length?: unknown },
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
  const dtype = dtypeOfView(
    values,
    from,
    (likely) => `cast(values, "${to.name}", { from: "${likely}" })`,
  );
  const packed = readPacking(values, dtype, fromPacked);
  const room = Math.floor(
    packed ? (region.byteLength * 8) / dtype.bits : region.byteLength / dtype.size,
  );
  const length = options.length === undefined ? room : readCount(options.length, "length");
  const needed = byteLengthOf(dtype, length, packed);
  if (needed === region.byteLength) return { dtype, region, length, packed };
  const problem =
    options.length === undefined
      ? `${region.byteLength} bytes are not a whole number of ${dtype.name} elements, of ${dtype.size} bytes each.`
      : `A length of ${length} ${dtype.name} elements takes ${needed} bytes, but the input has ${region.byteLength}.`;
  throw new TensorSpecError("invalid-argument", problem);
}
