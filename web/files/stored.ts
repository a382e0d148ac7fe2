// How a tensor lies in a file, and how to take a piece of it from there.

import { bytesOf } from "../base/bytes.js";
import { converted } from "../cast/convert.js";
import { type Elements, plainStorage, type Storage } from "../cast/storage.js";
import { resolveDType } from "../dtype/dtype.js";
import type { OpenSource } from "./source/source.js";

/** One of GGML's formats. */
export interface Blocks {
  readonly elements: number;
  readonly bytes: number;
  decode(bytes: Uint8Array): Float32Array;
}

export interface Stored {
  /** For blocks, what they decode to. */
  readonly storage: Storage;
  readonly shape: readonly number[];
  readonly length: number;
  readonly offset: number;
  readonly blocks?: Blocks;
  readonly bigEndian?: boolean;
  readonly columnMajor?: boolean;
}

/** So many elements, from an index on. */
export interface Span {
  readonly start: number;
  readonly length: number;
}

const PIECE_BYTES = 2 ** 22;

export function bytesFor({ blocks, storage }: Stored, length: number): number {
  return blocks ? Math.ceil(length / blocks.elements) * blocks.bytes : storage.bytesFor(length);
}

/** Each is a few MB, in the file and as `to`. */
export function* piecesOf({ start, length }: Span, from: Storage, to: Storage): Generator<Span> {
  const step = PIECE_BYTES / Math.max(from.dtype.size, to.dtype.size / 4);
  for (let done = 0; done < length; done += step)
    yield { start: start + done, length: Math.min(step, length - done) };
}

function swapped(bytes: Uint8Array, width: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) result[i] = bytes[i ^ (width - 1)] as number;
  return result;
}

function elementsIn(bytes: Uint8Array, stored: Stored, length: number): Elements {
  const { storage, blocks, bigEndian } = stored;
  const region = blocks
    ? bytesOf(blocks.decode(bytes), 0, storage.bytesFor(length))
    : bigEndian
      ? swapped(bytes, resolveDType(storage.dtype.row.part).size)
      : bytes;
  return { storage, region, length };
}

function withoutFirst(elements: Elements, count: number): Elements {
  const storage = plainStorage(elements.storage.dtype);
  const region = bytesOf(converted(elements, storage), storage.bytesFor(count));
  return { storage, region, length: elements.length - count };
}

/** The elements last only until `use` returns. */
export function borrowPiece<T>(
  source: OpenSource,
  stored: Stored,
  { start, length }: Span,
  use: (elements: Elements) => T,
): Promise<T> {
  // A row may start within a byte, or within a block.
  const skipped = start % (stored.blocks ?? stored.storage).elements;
  const offset = stored.offset + bytesFor(stored, start - skipped);
  return source.borrow(offset, bytesFor(stored, skipped + length), (bytes) => {
    const elements = elementsIn(bytes, stored, skipped + length);
    return use(skipped === 0 ? elements : withoutFirst(elements, skipped));
  });
}
