import {
  type Fields,
  isObject,
  readArray,
  readObject,
  readString,
  show,
  wrongArgument,
} from "../../base/arguments.js";
import {
  bytesOf,
  copyBytes,
  type Float16ArrayLike,
  type TypedArray,
  typedArrayName,
} from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { converted } from "../../cast/convert.js";
import { toCastable } from "../../cast/elements.js";
import { plainStorage } from "../../cast/storage.js";
import { dtypeOfArray } from "../../dtype/dtype.js";
import { dtypeOfTensor, isOnnxTensor } from "../../dtype/spec.js";
import type { DTypeLike } from "../../dtype/types.js";
import { readExtent } from "../../shape/extent.js";
import { piecesOf } from "../stored.js";
import { layOut, type Slot, slotFor } from "./layout.js";

/** Unpacked values: a chunk, a tensor, or a typed array of the kind that holds the dtype. */
export type Piece =
  TypedArray | Float16ArrayLike | { data: TypedArray | Float16ArrayLike; dtype?: DTypeLike };

/** A tensor for {@link streamSafetensors}. */
export interface StreamedTensor {
  name: string;
  dtype: DTypeLike;
  shape: readonly number[];
  /** Called once, when its turn comes. */
  data(): Piece | Promise<Piece> | AsyncIterable<Piece>;
}

type Waiting = Slot & { data(): unknown };

function prepare(value: unknown): Waiting {
  const tensor = readObject(value, "A tensor");
  const { name, dtype, shape, data } = tensor;
  const slot = slotFor(readString(name, "A tensor's name"), toCastable(dtype), readExtent(shape));
  if (typeof data !== "function")
    throw wrongArgument(`The data of ${show(name)}`, "a function", data);
  return { ...slot, data: () => data.call(tensor) };
}

function bytesOfPiece(piece: unknown, { name, storage: { dtype } }: Slot): Uint8Array {
  const tensor: Fields = isObject(piece) && !ArrayBuffer.isView(piece) ? piece : { data: piece };
  const { data } = tensor;
  const stated = isOnnxTensor(tensor) ? dtypeOfTensor(tensor) : (tensor.dtype ?? dtype);
  const array = typedArrayName(data);
  if (!array) throw wrongArgument(`The data of ${show(name)}`, "a typed array or a tensor", data);
  const isDType = toCastable(stated).row === dtype.row;
  if (
    isDType &&
    (array === plainStorage(dtype).arrayName || dtypeOfArray(array)?.row === dtype.row)
  )
    return bytesOf(data as TypedArray);
  const problem = `Tensor ${show(name)} is ${dtype.name}, but its data is ${isDType ? show(data) : toCastable(stated).name}.`;
  throw new TensorSpecError("dtype-mismatch", problem, "Convert it with cast, or read it with as.");
}

async function* piecesFrom(slot: Waiting): AsyncGenerator<unknown> {
  const given = await slot.data();
  if (isObject(given) && Symbol.asyncIterator in given)
    yield* given as unknown as AsyncIterable<unknown>;
  else yield given;
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  copyBytes(second, both.subarray(first.length));
  return both;
}

/** Each piece is copied, since its maker may fill the same array again. */
async function* contentsOf(slot: Waiting): AsyncGenerator<Uint8Array> {
  const { name, storage } = slot;
  const from = plainStorage(storage.dtype);
  const wrongLength = (count: string) =>
    new TensorSpecError(
      "shape-mismatch",
      `Tensor ${show(name)} has ${slot.length} elements, but its data has ${count}.`,
    );
  let written = 0;
  // Elements that don't yet fill a byte.
  let waiting: Uint8Array = new Uint8Array(0);
  for await (const piece of piecesFrom(slot)) {
    const bytes = joined(waiting, bytesOfPiece(piece, slot));
    const count = from.lengthIn(bytes.length);
    if (written + count > slot.length) throw wrongLength("more");
    const ready = count - (count % storage.elements);
    for (const { start, length } of piecesOf({ start: 0, length: ready }, from, from)) {
      const region = bytesOf(bytes, from.bytesFor(start), from.bytesFor(length));
      yield bytesOf(converted({ storage: from, region, length }, storage));
    }
    written += ready;
    waiting = bytes.slice(from.bytesFor(ready));
  }
  if (written < slot.length || waiting.length > 0)
    throw wrongLength(String(written + waiting.length / from.bytes));
}

async function* fileOf(header: Uint8Array, slots: readonly Waiting[]): AsyncGenerator<Uint8Array> {
  yield header;
  for (const slot of slots) yield* contentsOf(slot);
}

function streamOf(parts: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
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

/**
 * Writes a safetensors file of any size in constant memory. The widest dtypes take their turns first.
 * Data of the wrong length or type errors the stream.
 *
 * @example
 * ```ts
 * const data = () => Float32Array.of(1, 2);
 * const stream = streamSafetensors([{ name: "bias", dtype: "float32", shape: [2], data }]);
 * const file = await openTensors(await new Response(stream).blob());
 * (await file.read("bias")).data; // Float32Array.of(1, 2)
 * ```
 */
export function streamSafetensors(
  tensors: readonly StreamedTensor[],
  metadata?: Readonly<Record<string, string>>,
): ReadableStream<Uint8Array> {
  const slots = readArray(tensors, "The tensors").map(prepare);
  const names = new Set<string>();
  for (const { name } of slots) {
    if (names.has(name))
      throw new TensorSpecError("invalid-argument", `There are two tensors called ${show(name)}.`);
    names.add(name);
  }
  return streamOf(fileOf(layOut(slots, metadata).header, slots));
}
