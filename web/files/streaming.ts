// What the writers of large files share: taking a tensor's values piece by piece.

import {
  type Fields,
  isObject,
  readArray,
  readBoolean,
  readObject,
  readString,
  show,
  wrongArgument,
} from "../base/arguments.js";
import {
  bytesOf,
  copyBytes,
  type Float16ArrayLike,
  type TypedArray,
  typedArrayName,
} from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { converted } from "../cast/convert.js";
import { toCastable } from "../cast/elements.js";
import { elementsIn, packedStorage, plainStorage, type Storage } from "../cast/storage.js";
import { type DTypeRecord, dtypeOfArray } from "../dtype/dtype.js";
import { dtypeOfTensor, isOnnxTensor } from "../dtype/spec.js";
import type { DTypeLike } from "../dtype/types.js";
import { type Extent, readExtent } from "../shape/extent.js";
import { piecesOf } from "./stored.js";

/**
 * A chunk, a tensor, or a typed array of the kind that holds the dtype. Values are unpacked, unless it says.
 * With `copy: false`, the stream may give its reader a view of `data`.
 */
export type Piece =
  | TypedArray
  | Float16ArrayLike
  | { data: TypedArray | Float16ArrayLike; dtype?: DTypeLike; packed?: boolean; copy?: boolean };

/** A tensor for {@link streamSafetensors}. */
export interface StreamedTensor<Given = Piece> {
  name: string;
  dtype: DTypeLike;
  shape: readonly number[];
  /** Called once, when its turn comes. */
  data(): Given | Promise<Given> | AsyncIterable<Given>;
}

/** A tensor whose turn is yet to come. */
export interface Waiting extends Extent {
  readonly name: string;
  readonly fields: Fields;
  pieces(): AsyncIterable<unknown>;
}

function readWaiting(value: unknown): Waiting {
  const fields = readObject(value, "A tensor");
  const { data } = fields;
  const name = readString(fields.name, "A tensor's name");
  if (typeof data !== "function")
    throw wrongArgument(`The data of ${show(name)}`, "a function", data);
  return {
    ...readExtent(fields.shape),
    name,
    fields,
    async *pieces() {
      const given = await data.call(fields);
      if (isObject(given) && Symbol.asyncIterator in given)
        yield* given as unknown as AsyncIterable<unknown>;
      else yield given;
    },
  };
}

export function readStreamedTensors(tensors: unknown): Waiting[] {
  const waiting = Array.from(readArray(tensors, "The tensors"), readWaiting);
  const names = new Set<string>();
  for (const { name } of waiting) {
    if (names.has(name))
      throw new TensorSpecError("invalid-argument", `There are two tensors called ${show(name)}.`);
    names.add(name);
  }
  return waiting;
}

export const fieldsOfPiece = (piece: unknown): Fields =>
  isObject(piece) && !ArrayBuffer.isView(piece) ? piece : { data: piece };

/** One value to a slot. */
export function bytesOfPiece(piece: unknown, name: string, dtype: DTypeRecord): Uint8Array {
  const tensor = fieldsOfPiece(piece);
  const { data } = tensor;
  const stated = isOnnxTensor(tensor) ? dtypeOfTensor(tensor) : (tensor.dtype ?? dtype);
  const array = typedArrayName(data);
  if (!array) throw wrongArgument(`The data of ${show(name)}`, "a typed array or a tensor", data);
  const isDType = toCastable(stated).row === dtype.row;
  const storage = plainStorage(dtype);
  if (!isDType || (array !== storage.arrayName && dtypeOfArray(array)?.row !== dtype.row)) {
    const problem = `Tensor ${show(name)} is ${dtype.name}, but its data is ${isDType ? show(data) : toCastable(stated).name}.`;
    throw new TensorSpecError(
      "dtype-mismatch",
      problem,
      "Convert it with cast, or read it with as.",
    );
  }
  const region = bytesOf(data as TypedArray);
  const from =
    isOnnxTensor(tensor) || readBoolean(tensor.packed, "packed", false)
      ? packedStorage(dtype)
      : storage;
  if (from === storage) return region;
  return bytesOf(
    converted({ storage: from, region, length: from.lengthIn(region.length) }, storage),
  );
}

export function joinedBytes(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  copyBytes(second, both.subarray(first.length));
  return both;
}

export function wrongLength({ name, length }: Waiting, count: number | "more"): TensorSpecError {
  const problem = `Tensor ${show(name)} has ${length} elements, but its data has ${count}.`;
  return new TensorSpecError("shape-mismatch", problem);
}

/** The values as `storage` has them. A piece is copied unless it says, since its maker may fill the same array again. */
export async function* storedBytesOf(
  tensor: Waiting,
  storage: Storage,
): AsyncGenerator<Uint8Array> {
  const from = plainStorage(storage.dtype);
  let written = 0;
  // Elements that don't yet fill a byte.
  let waiting: Uint8Array = new Uint8Array(0);
  for await (const piece of tensor.pieces()) {
    const bytes = joinedBytes(waiting, bytesOfPiece(piece, tensor.name, storage.dtype));
    const { bits, isBool } = storage.dtype;
    const mayShare = !readBoolean(fieldsOfPiece(piece).copy, "copy", true) && bits >= 8 && !isBool;
    const count = from.lengthIn(bytes.length);
    if (written + count > tensor.length) throw wrongLength(tensor, "more");
    const ready = count - (count % storage.elements);
    for (const { start, length } of piecesOf({ start: 0, length: ready }, from, from)) {
      const part = elementsIn(bytes, from, start, length);
      yield bytesOf(mayShare ? part.region : converted(part, storage));
    }
    written += ready;
    waiting = bytes.slice(from.bytesFor(ready));
  }
  if (written < tensor.length || waiting.length > 0)
    throw wrongLength(tensor, written + waiting.length / from.bytes);
}

export function streamOf(parts: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  let isWaiting = false;
  return new ReadableStream(
    {
      async pull(controller) {
        isWaiting = true;
        const { done, value } = await parts.next();
        isWaiting = false;
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        const stopping = parts.return(undefined);
        // Data that is being waited for may never come.
        if (isWaiting) stopping.catch(() => {});
        else await stopping;
      },
    },
    { highWaterMark: 0 },
  );
}
