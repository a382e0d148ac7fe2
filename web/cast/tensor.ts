import { type Fields, isCounts, readObject, readString, wrongArgument } from "../base/arguments.js";
import { regionOf } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { parseDType } from "../notation/names.js";
import { formatShape } from "../notation/shapes.js";
import { numElements } from "../shape/algebra.js";
import type { ShapeLike } from "../shape/types.js";
import { MAX_RANK } from "../tables.generated.js";
import { converted } from "./convert.js";
import { byteLengthOf, dtypeOfView, type Elements, toCastable } from "./elements.js";

export interface Extent {
  readonly shape: number[];
  readonly length: number;
}

/** A copy of a shape whose sizes must all be known, with its number of elements. */
export function readExtent(value: unknown): Extent {
  if (isCounts(value) && value.length <= MAX_RANK) {
    const shape = [...value];
    const length = shape.reduce((a, b) => a * b, 1);
    if (Number.isSafeInteger(length)) return { shape, length };
  }
  // Anything else is rare, and the core has the words for it.
  const shape = value as ShapeLike;
  const length = numElements(shape);
  if (shape !== null && length !== null)
    return { shape: Array.from<unknown, number>(shape, Number), length };
  throw new TensorSpecError(
    "unknown-dimension",
    `Data needs every size, but the shape is ${formatShape(shape)}.`,
  );
}

function dataOf(tensor: Fields): unknown {
  try {
    return tensor.data;
  } catch (cause) {
    const help = "If it is on the GPU, await tensor.getData() first.";
    throw new TensorSpecError("invalid-argument", "The tensor's data cannot be read.", help, {
      cause,
    });
  }
}

/** Checks a `TensorInput`. */
export function readTensor(value: unknown): Elements & Extent {
  const tensor = readObject(value, "A tensor");
  const isOrt = "dims" in tensor;
  const stated = isOrt
    ? parseDType(readString(tensor.type, "type"), { dialect: "onnxruntime-web" })
    : tensor.dtype;
  // Said first, since a tensor of strings has no typed array either.
  if (stated !== undefined) toCastable(stated);
  const data = dataOf(tensor);
  const region = regionOf(data, "The tensor's data");
  if (!region) {
    const help =
      typeof data === "function"
        ? "For TensorFlow.js, pass { data: await t.data(), shape: t.shape, dtype: t.dtype }."
        : undefined;
    throw wrongArgument("A tensor's data", "a typed array", data, help);
  }
  const dtype = dtypeOfView(data, stated, (likely) => `{ data, shape, dtype: "${likely}" }`);
  const { shape, length } = readExtent(isOrt ? tensor.dims : tensor.shape);
  const packed = isOrt && dtype.bits < 8;
  const needed = byteLengthOf(dtype, length, packed);
  if (needed === region.byteLength) return { dtype, region, length, packed, shape };
  throw new TensorSpecError(
    "shape-mismatch",
    `${dtype.name}${formatShape(shape)} has ${length} elements in ${needed} bytes, but the data has ${region.byteLength} bytes.`,
  );
}

/** The same elements, one to a slot. */
export function unpacked<T extends Elements>(source: T): T {
  return source.packed
    ? { ...source, packed: false, region: converted(source, source.dtype) }
    : source;
}
