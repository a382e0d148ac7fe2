import { isObject, wrongArgument } from "../base/arguments.js";
import { type Float16ArrayLike, isList, type TypedArray, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { dtypeOfView } from "../cast/elements.js";
import { readPlainArray } from "../cast/plain-array.js";
import type { Elements } from "../cast/storage.js";
import { readTensor } from "../cast/tensor.js";
import type { TensorInput } from "../cast/types.js";
import { type Extent, readExtent } from "../shape/extent.js";
import { MAX_NESTING } from "../tables.generated.js";

/** A tensor; or, as a vector or a nest of them, anything whose numbers need no `dtype` to be read. */
export type Comparable = TensorInput | TypedArray | Float16ArrayLike | readonly unknown[];

export interface Operand extends Elements, Extent {
  /**
   * True for a plain array of whole numbers, which is compared exactly although it is held as
   * float64.
   */
  readonly isWhole?: boolean;
}

const MAX_NESTED_VALUES = 2 ** 25;

function shapeOfNest(nest: unknown): number[] {
  const shape = [];
  for (let level = nest; isList(level); level = level[0]) {
    if (shape.push(level.length) > MAX_NESTING)
      throw new TensorSpecError(
        "limit-exceeded",
        `The arrays nest past the limit of ${MAX_NESTING} levels.`,
      );
  }
  return shape;
}

/** The innermost arrays, in order. */
function* rowsOf(
  nest: unknown,
  shape: readonly number[],
  place: number[] = [],
): Generator<ArrayLike<unknown>> {
  const size = shape[place.length];
  if (!isList(nest) || nest.length !== size) {
    const problem = `The arrays are ragged: the one at [${place.join(", ")}] should have ${size} items, like the first.`;
    throw new TensorSpecError("invalid-shape", problem);
  }
  if (place.length === shape.length - 1) yield nest;
  else for (let i = 0; i < size; i++) yield* rowsOf(nest[i], shape, [...place, i]);
}

function readNest(nest: unknown, shape: number[]): Operand {
  const values: unknown[] = [];
  const kinds = new Set<string | undefined>();
  for (const row of rowsOf(nest, shape)) {
    // Bytes and 16-bit words may be any dtype's bits.
    if (!Array.isArray(row))
      dtypeOfView(row, undefined, (likely) => `{ data, shape, dtype: "${likely}" }`);
    kinds.add(typedArrayName(row));
    for (let i = 0; i < row.length; i++) values.push(row[i]);
  }
  const [kind] = kinds;
  // Typed arrays of one kind keep their dtype, and with it their tolerance.
  if (kind && kinds.size === 1)
    return readTensor({ data: new globalThis[kind as "Int8Array"](values as number[]), shape });
  return { ...readPlainArray(values), shape, isWhole: values.every(Number.isInteger) };
}

/** Checks an iterable, synchronous or not, of what `readComparable` takes. */
export function readChunks(chunks: unknown, what: string): AsyncIterable<unknown> {
  if (isObject(chunks) && (Symbol.asyncIterator in chunks || Symbol.iterator in chunks))
    return chunks as unknown as AsyncIterable<unknown>;
  throw wrongArgument(what, "an async iterable of tensors", chunks);
}

export function readComparable(value: unknown): Operand {
  if (!isList(value)) return readTensor(value);
  if (!Array.isArray(value)) return readTensor({ data: value, shape: [value.length] });
  const { shape } = readExtent(shapeOfNest(value));
  if (shape.reduce((count, size) => count * (size || 1), 1) > MAX_NESTED_VALUES) {
    const problem = `Plain arrays are limited to ${MAX_NESTED_VALUES} values.`;
    throw new TensorSpecError("limit-exceeded", problem, "Pass a tensor.");
  }
  return readNest(value, shape);
}
