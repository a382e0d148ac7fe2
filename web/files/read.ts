// Reads one tensor's data, in bounded pieces.

import { type Fields, isObject, readBoolean, wrongArgument } from "../base/arguments.js";
import { allocating, bytesOf, type TypedArray } from "../base/bytes.js";
import { convert, converted } from "../cast/convert.js";
import { byteLengthOf, type Elements, toCastable } from "../cast/elements.js";
import { allocate } from "../cast/output.js";
import type { Tensor } from "../cast/types.js";
import { type Entry, toEntry } from "../dtype/dtype.js";
import { RowMajorWriter } from "./fortran.js";
import type { OpenSource } from "./source.js";

/** An aborted read rejects with `signal.reason`. */
export interface ReadOptions<D> {
  /** The dtype to convert to; the file's own by default. */
  as?: D;
  signal?: AbortSignal;
  /** Counts the bytes of the tensor in the file. */
  onProgress?(done: number, total: number): void;
  /** With false, the result may be a view of the bytes that were passed as the source. */
  copy?: boolean;
}

export const READ_OPTIONS = ["as", "signal", "onProgress", "copy"] as const;

/** How a tensor lies in a file. */
export interface Stored {
  readonly dtype: Entry;
  readonly shape: readonly number[];
  readonly length: number;
  readonly offset: number;
  readonly packed: boolean;
  readonly bigEndian?: boolean;
  readonly columnMajor?: boolean;
}

const CHUNK_BYTES = 2 ** 22;
const LARGEST_READ_BYTES = 2 ** 27;

/** Reads from the source, unless the signal says to stop, whether before or during the read. */
export function abortable(source: OpenSource, signal: unknown): OpenSource {
  if (signal === undefined) return source;
  if (!isObject(signal) || typeof signal.addEventListener !== "function")
    throw wrongArgument("signal", "an AbortSignal", signal);
  const abort = signal as unknown as AbortSignal;
  if (abort.aborted) throw abort.reason;
  const read = (offset: number, length: number) =>
    new Promise<Uint8Array>((resolve, reject) => {
      const stop = () => reject(abort.reason);
      if (abort.aborted) return stop();
      abort.addEventListener("abort", stop);
      source
        .read(offset, length)
        .then(resolve, reject)
        .finally(() => abort.removeEventListener("abort", stop));
    });
  return { ...source, read };
}

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) result[i] = bytes[i ^ (width - 1)] as number;
  return result;
}

/** For data that is stored just as it is wanted, and that nobody is watching arrive. */
async function readAtOnce(
  source: OpenSource,
  { dtype, offset, length }: Stored,
  mayShare: boolean,
): Promise<TypedArray> {
  const Storage = dtype.arrayType as Float64ArrayConstructor;
  const bytes = await source.read(offset, length * dtype.size);
  const isUsable =
    (source.gives === "new" || mayShare) && bytes.byteOffset % Storage.BYTES_PER_ELEMENT === 0;
  const { buffer, byteOffset } = isUsable
    ? bytes
    : allocating(bytes.length, () => new Uint8Array(bytes));
  return new Storage(buffer, byteOffset, bytes.length / Storage.BYTES_PER_ELEMENT);
}

async function readInChunks(
  source: OpenSource,
  stored: Stored,
  to: Entry,
  onProgress: (done: number, total: number) => void,
): Promise<TypedArray> {
  const { dtype, packed } = stored;
  const data = allocate(to, stored.length, false);
  const reorder =
    stored.columnMajor && stored.length > 0 && new RowMajorWriter(data, to, stored.shape);
  const total = byteLengthOf(dtype, stored.length, packed);
  if (total === 0) onProgress(0, 0);

  const step = CHUNK_BYTES / dtype.size;
  for (let start = 0; start < stored.length; start += step) {
    const length = Math.min(step, stored.length - start);
    const done = byteLengthOf(dtype, start, packed);
    const bytes = await source.read(stored.offset + done, byteLengthOf(dtype, length, packed));
    const region = stored.bigEndian ? swapped(bytes, toEntry(dtype.row.part).size) : bytes;
    const chunk: Elements = { dtype, region, length, packed };
    if (reorder) reorder.write(converted(chunk, to));
    else
      convert(
        chunk,
        { dtype: to, region: bytesOf(data, start * to.size, length * to.size), packed: false },
        false,
      );
    onProgress(done + bytes.length, total);
  }
  return data;
}

export async function readStored(
  source: OpenSource,
  stored: Stored,
  options: Fields,
): Promise<Tensor> {
  const { dtype } = stored;
  const to = options.as === undefined ? dtype : toCastable(options.as);
  const mayShare = !readBoolean(options.copy, "copy", true);
  const { onProgress = () => {} } = options;
  if (typeof onProgress !== "function") throw wrongArgument("onProgress", "a function", onProgress);

  const isAsWanted =
    to === dtype && dtype.bits >= 8 && !dtype.isBool && !stored.bigEndian && !stored.columnMajor;
  const isWatched = options.onProgress !== undefined || options.signal !== undefined;
  const limit = source.gives === "unknown" ? 0 : LARGEST_READ_BYTES;
  const data = await (isAsWanted && !isWatched && stored.length * dtype.size < limit
    ? readAtOnce(source, stored, mayShare)
    : readInChunks(source, stored, to, (done, total) => onProgress(done, total)));
  return { dtype: to.name, shape: [...stored.shape], data } as Tensor;
}
