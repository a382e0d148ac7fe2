// Reads one tensor's data in bounded chunks, converting each as it arrives.

import { type Fields, isObject, wrongArgument } from "../base/arguments.js";
import { bytesOf, type TypedArray } from "../base/bytes.js";
import { convert, converted } from "../cast/convert.js";
import { byteLengthOf, type Elements, toCastable } from "../cast/elements.js";
import { allocate } from "../cast/output.js";
import type { Tensor } from "../cast/types.js";
import { type Entry, toEntry } from "../dtype/dtype.js";
import { RowMajorWriter } from "./fortran.js";
import type { RangeSource } from "./source.js";

/** An aborted read rejects with `signal.reason`. */
export interface ReadOptions<D> {
  /** The dtype to convert to; the file's own by default. */
  as?: D;
  signal?: AbortSignal;
  /** Counts the bytes of the tensor in the file. */
  onProgress?(done: number, total: number): void;
}

export const READ_OPTIONS = ["as", "signal", "onProgress"] as const;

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

/** Reads from the source, unless the signal says to stop, whether before or during the read. */
export function abortable(source: RangeSource, signal: unknown): RangeSource {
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
  return { size: source.size, read };
}

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) result[i] = bytes[i ^ (width - 1)] as number;
  return result;
}

export async function readStored(
  source: RangeSource,
  stored: Stored,
  options: Fields,
): Promise<Tensor> {
  const { dtype, packed } = stored;
  const to = options.as === undefined ? dtype : toCastable(options.as);
  const { onProgress = () => {} } = options;
  if (typeof onProgress !== "function") throw wrongArgument("onProgress", "a function", onProgress);
  const data: TypedArray = allocate(to, stored.length, false);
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
  return { dtype: to.name, shape: [...stored.shape], data } as Tensor;
}
