// Reads one tensor's data, in bounded pieces.

import { type Fields, readBoolean, wrongArgument } from "../base/arguments.js";
import { allocating, bytesOf, type TypedArray } from "../base/bytes.js";
import { convert, converted } from "../cast/convert.js";
import { type Elements, toCastable } from "../cast/elements.js";
import { plainStorage, type Storage } from "../cast/storage.js";
import type { Tensor } from "../cast/types.js";
import { resolveDType } from "../dtype/dtype.js";
import type { DTypeLike, NameOf } from "../dtype/types.js";
import { RowMajorWriter } from "./fortran.js";
import type { OpenSource } from "./source.js";

/** The tensor that a read gives. The type that the caller wants it to have does not decide `D`. */
export type TensorRead<D extends DTypeLike> = [Tensor<NameOf<D>>][D extends unknown ? 0 : never];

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
  readonly storage: Storage;
  readonly shape: readonly number[];
  readonly length: number;
  readonly offset: number;
  readonly bigEndian?: boolean;
  readonly columnMajor?: boolean;
}

const CHUNK_BYTES = 2 ** 22;
const LARGEST_READ_BYTES = 2 ** 27;

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) result[i] = bytes[i ^ (width - 1)] as number;
  return result;
}

/** For data that is stored just as it is wanted, and that nobody is watching arrive. */
function readAtOnce(
  source: OpenSource,
  { storage, offset, length }: Stored,
  mayShare: boolean,
): Promise<TypedArray> {
  return source.borrow(offset, storage.bytesFor(length), (bytes) => {
    const isUsable =
      (source.gives === "new" || mayShare) && bytes.byteOffset % storage.slotBytes === 0;
    const { buffer, byteOffset } = isUsable
      ? bytes
      : allocating(bytes.length, () => new Uint8Array(bytes));
    return new storage.arrayType(buffer, byteOffset, storage.slotsFor(length));
  });
}

async function readInChunks(
  source: OpenSource,
  stored: Stored,
  to: Storage,
  onProgress: (done: number, total: number) => void,
): Promise<TypedArray> {
  const { storage } = stored;
  const data = to.allocate(stored.length);
  const reorder =
    stored.columnMajor && stored.length > 0 && new RowMajorWriter(data, to.dtype, stored.shape);
  const total = storage.bytesFor(stored.length);
  if (total === 0) onProgress(0, 0);

  const step = CHUNK_BYTES / storage.dtype.size;
  for (let start = 0; start < stored.length; start += step) {
    const length = Math.min(step, stored.length - start);
    await source.borrow(
      stored.offset + storage.bytesFor(start),
      storage.bytesFor(length),
      (bytes) => {
        const region = stored.bigEndian
          ? swapped(bytes, resolveDType(storage.dtype.row.part).size)
          : bytes;
        const chunk: Elements = { storage, region, length };
        if (reorder) reorder.write(converted(chunk, to));
        else
          convert(
            chunk,
            { storage: to, region: bytesOf(data, to.bytesFor(start), to.bytesFor(length)), length },
            false,
          );
      },
    );
    onProgress(storage.bytesFor(start + length), total);
  }
  return data;
}

export async function readStored(
  source: OpenSource,
  stored: Stored,
  options: Fields,
): Promise<Tensor> {
  const { storage } = stored;
  const { dtype } = storage;
  const to = plainStorage(options.as === undefined ? dtype : toCastable(options.as));
  const mayShare = !readBoolean(options.copy, "copy", true);
  const { onProgress = () => {} } = options;
  if (typeof onProgress !== "function") throw wrongArgument("onProgress", "a function", onProgress);

  const isAsWanted =
    to === storage && dtype.bits >= 8 && !dtype.isBool && !stored.bigEndian && !stored.columnMajor;
  const isWatched = options.onProgress !== undefined || options.signal !== undefined;
  const limit = source.gives === "loan" ? 0 : LARGEST_READ_BYTES;
  const data = await (isAsWanted && !isWatched && storage.bytesFor(stored.length) < limit
    ? readAtOnce(source, stored, mayShare)
    : readInChunks(source, stored, to, (done, total) => onProgress(done, total)));
  return { dtype: to.dtype.name, shape: [...stored.shape], data } as Tensor;
}
