// Reads a file in order, one piece ahead of its user, and into the same few buffers.

import type { Ranges } from "./source.js";

/** Fills the bytes from an offset on. It starts at once, and goes on while JavaScript is busy. */
export type Fill = (bytes: Uint8Array, offset: number) => Promise<void>;

const MOST_SPARES = 8;

// New memory costs more than reading into it does. These last until the garbage collector wants them.
const spares: WeakRef<ArrayBufferLike>[] = [];

function takeSpare(length: number): Uint8Array {
  while (spares.length > 0) {
    const buffer = spares.pop()?.deref();
    if (buffer && buffer.byteLength > 0 && buffer.byteLength >= length)
      return new Uint8Array(buffer, 0, length);
  }
  return new Uint8Array(length);
}

interface Piece {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly filling: Promise<void>;
}

export class ReadAhead implements Ranges {
  readonly gives = "reused";
  private lent: Uint8Array | undefined;
  private ahead: Piece | undefined;

  constructor(
    private readonly fill: Fill,
    readonly size: number,
    private readonly end: number,
  ) {}

  async read(offset: number, length: number): Promise<Uint8Array> {
    const { ahead } = this;
    this.close();
    const isForeseen = ahead?.offset === offset && ahead.bytes.length === length;
    const { bytes, filling } = isForeseen ? ahead : this.start(offset, length);
    const next = offset + length;
    if (next < this.end) this.ahead = this.start(next, Math.min(length, this.end - next));
    await filling;
    this.lent = bytes;
    return bytes;
  }

  /** The piece ahead is not kept as a spare, since it may still be filling. */
  close(): void {
    if (this.lent && spares.length < MOST_SPARES) spares.push(new WeakRef(this.lent.buffer));
    this.lent = undefined;
    this.ahead = undefined;
  }

  private start(offset: number, length: number): Piece {
    const bytes = takeSpare(length);
    const filling = this.fill(bytes, offset);
    // A failure matters only if the piece is asked for.
    filling.catch(() => {});
    return { offset, bytes, filling };
  }
}
