// Reads one tensor's values, whole or in chunks.

import { type Fields, isCounts, readBoolean, wrongArgument } from "../base/arguments.js";
import { allocating, bytesOf, type Region, type TypedArray } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { convert } from "../cast/convert.js";
import { toCastable } from "../cast/elements.js";
import { readOverflow, refuseOverflow } from "../cast/overflow.js";
import { plainStorage, type Storage } from "../cast/storage.js";
import { transpose } from "../cast/transpose.js";
import type { Tensor } from "../cast/types.js";
import type { DTypeLike, NameOf } from "../dtype/types.js";
import { OpenSource } from "./source/source.js";
import { borrowPiece, bytesFor, piecesOf, type Span, type Stored } from "./stored.js";

/** The tensor that a read gives. The type that the caller wants it to have does not decide `D`. */
export type TensorRead<D extends DTypeLike> = [Tensor<NameOf<D>>][D extends unknown ? 0 : never];

/** An aborted read rejects with `signal.reason`. */
export interface ReadOptions<D> {
  /** The dtype to convert to; the file's own by default. */
  as?: D;
  /** What to do with a value that `as` cannot hold, as in `cast`. */
  overflow?: "saturate" | "throw";
  /** `[start, end)` along the first axis. */
  rows?: readonly [number, number];
  signal?: AbortSignal;
  /** Counts the bytes of the tensor in the file. */
  onProgress?(done: number, total: number): void;
  /** With false, the result may be a view of the bytes that were passed as the source. */
  copy?: boolean;
}

/** For `chunks`. */
export interface ChunkOptions<D> extends ReadOptions<D> {
  /** With true, a chunk's data lasts only until you ask for the next, or stop. That is faster. */
  reuse?: boolean;
}

export const READ_OPTIONS = ["as", "overflow", "rows", "signal", "onProgress", "copy"] as const;

const LARGEST_READ_BYTES = 2 ** 27;

interface Selection extends Span {
  readonly shape: number[];
}

function readRows(rows: unknown, { shape, length }: Stored): Selection {
  if (rows === undefined) return { start: 0, length, shape: [...shape] };
  if (!isCounts(rows) || rows.length !== 2) throw wrongArgument("rows", "a start and an end", rows);
  const [start, end] = rows as [number, number];
  const [count, ...rest] = shape;
  if (count === undefined || start > end || end > count) {
    const problem = `A tensor of shape [${shape.join(", ")}] has no rows [${start}, ${end}).`;
    throw new TensorSpecError("invalid-argument", problem);
  }
  const width = count && length / count;
  return { start: start * width, length: (end - start) * width, shape: [end - start, ...rest] };
}

/** One call's read of one tensor. */
export class Reading {
  private readonly to: Storage;
  private readonly selection: Selection;
  private readonly overflow: ReturnType<typeof readOverflow>;
  private mayShare: boolean;
  private onProgress: ((done: number, total: number) => void) | undefined;

  constructor(
    private source: OpenSource,
    private stored: Stored,
    { as, overflow, rows, copy, onProgress }: Fields,
  ) {
    this.to = plainStorage(as === undefined ? stored.storage.dtype : toCastable(as));
    this.selection = readRows(rows, stored);
    this.overflow = readOverflow(overflow);
    this.mayShare = !readBoolean(copy, "copy", true);
    if (onProgress !== undefined && typeof onProgress !== "function")
      throw wrongArgument("onProgress", "a function", onProgress);
    this.onProgress = onProgress && ((done, total) => onProgress(done, total));
  }

  async whole(): Promise<Tensor> {
    await this.prepare();
    const isOnePiece = this.needsNoPieces();
    this.readThrough(!isOnePiece);
    try {
      const data = await (isOnePiece ? this.asStored(this.selection) : this.inPieces());
      await this.source.finish();
      return { dtype: this.to.dtype.name, shape: this.selection.shape, data } as Tensor;
    } finally {
      this.source.close();
    }
  }

  async *chunks(reuses: boolean): AsyncGenerator<Tensor & { start: number }> {
    await this.prepare();
    const { selection, to } = this;
    const needsNoWork = this.needsNoConverting() && !this.onProgress;
    this.readThrough(reuses || !needsNoWork);
    const isReady = needsNoWork && this.givesOurOwn();
    let data: TypedArray | undefined;
    try {
      for (const piece of piecesOf(selection, this.stored.storage, to)) {
        if (isReady) data = await this.asStored(piece);
        else {
          const slots = to.slotsFor(piece.length);
          data = reuses && data?.length === slots ? data : to.allocate(piece.length);
          await this.fill(piece, data);
        }
        const start = piece.start - selection.start;
        if (start + piece.length === selection.length) await this.source.finish();
        yield { ...({ dtype: to.dtype.name, shape: [piece.length], data } as Tensor), start };
      }
    } finally {
      this.source.close();
    }
  }

  private async prepare(): Promise<void> {
    if (this.selection.length === 0) this.onProgress?.(0, 0);
    else if (this.stored.columnMajor) await this.loadTransposed();
  }

  private readThrough(mayReuse: boolean): void {
    const { stored, selection } = this;
    const end = stored.offset + bytesFor(stored, selection.start + selection.length);
    this.source = this.source.through(end, mayReuse);
  }

  private givesOurOwn(): boolean {
    return this.source.gives === "new" || this.source.gives === "reused";
  }

  /** A column-major tensor is the transpose of a row-major one, and is then read from memory. */
  private async loadTransposed(): Promise<void> {
    const { source, stored, onProgress } = this;
    const { storage, shape, length } = stored;
    const reversed = { ...stored, shape: [...shape].reverse(), columnMajor: false };
    const tensor = await new Reading(source, reversed, { onProgress, copy: false }).whole();
    this.source = OpenSource.of(transpose({ ...tensor, packed: false }).data).until(source.signal);
    this.stored = { storage, shape, length, offset: 0 };
    this.mayShare = this.selection.length === length;
    this.onProgress = undefined;
  }

  private needsNoConverting(): boolean {
    const { storage, blocks, bigEndian } = this.stored;
    const { bits, isBool } = storage.dtype;
    return this.to === storage && bits >= 8 && !isBool && !blocks && !bigEndian && !this.overflow;
  }

  /** A signal and progress are served between pieces. */
  private needsNoPieces(): boolean {
    const limit = this.source.gives === "loan" ? 0 : LARGEST_READ_BYTES;
    const isWatched = this.onProgress !== undefined || this.source.signal !== undefined;
    return (
      this.needsNoConverting() && !isWatched && this.to.bytesFor(this.selection.length) < limit
    );
  }

  private asStored({ start, length }: Span): Promise<TypedArray> {
    const { source, to } = this;
    return source.borrow(this.stored.offset + to.bytesFor(start), to.bytesFor(length), (bytes) => {
      const isUsable =
        (this.givesOurOwn() || this.mayShare) && bytes.byteOffset % to.slotBytes === 0;
      const { buffer, byteOffset } = isUsable
        ? bytes
        : allocating(bytes.length, () => new Uint8Array(bytes));
      return new to.arrayType(buffer, byteOffset, to.slotsFor(length));
    });
  }

  private async inPieces(): Promise<TypedArray> {
    const { selection, to } = this;
    const data = to.allocate(selection.length);
    for (const piece of piecesOf(selection, this.stored.storage, to)) {
      const start = to.bytesFor(piece.start - selection.start);
      await this.fill(piece, bytesOf(data, start, to.bytesFor(piece.length)));
    }
    return data;
  }

  private async fill(piece: Span, region: Region): Promise<void> {
    const { stored, selection, to, overflow } = this;
    const start = piece.start - selection.start;
    await borrowPiece(this.source, stored, piece, (elements) => {
      if (overflow === "throw") refuseOverflow(elements, to, start);
      convert(elements, { storage: to, region, length: piece.length }, overflow === "saturate");
    });
    this.onProgress?.(bytesFor(stored, start + piece.length), bytesFor(stored, selection.length));
  }
}
