// A GGUF header or a pickle doesn't say how long it is, so it is fetched in growing pieces as it is read.

import { overLimit, truncated } from "./invalid.js";
import { MAX_HEADER_BYTES } from "./limits.js";
import type { OpenSource } from "./source/source.js";

const FIRST_BYTES = 2 ** 18;
const GROWTH = 4;

/** Thrown where the bytes that have been fetched run out. */
class Shortfall {
  constructor(readonly needed: number) {}
}

export class Cursor {
  position = 0;
  isLittleEndian = true;
  view = new DataView(new ArrayBuffer(0));
  private bytes = new Uint8Array(0);
  // A token may start with a byte order mark, or be part of a character.
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** `subject` is what it reads, such as "The GGUF header". */
  constructor(
    private readonly source: OpenSource,
    private readonly subject: string,
  ) {}

  /** Calls `read` until it gives true. Where the bytes run out, it fetches more and repeats that call. */
  async until(what: string, read: () => boolean): Promise<void> {
    for (;;) {
      const start = this.position;
      try {
        if (read()) return;
      } catch (error) {
        if (!(error instanceof Shortfall)) throw error;
        this.position = start;
        await this.fetchUpTo(error.needed, what);
      }
    }
  }

  async repeat<T>(count: number, what: string, read: () => T): Promise<T[]> {
    const results: T[] = [];
    if (count > 0) await this.until(what, () => results.push(read()) === count);
    return results;
  }

  private async fetchUpTo(needed: number, what: string): Promise<void> {
    const { source, bytes } = this;
    if (needed > source.size) throw truncated(what);
    if (needed > MAX_HEADER_BYTES) throw overLimit(this.subject, "100,000,000 bytes");
    const end = Math.min(Math.max(FIRST_BYTES, GROWTH * needed), source.size, MAX_HEADER_BYTES);
    const grown = new Uint8Array(end);
    grown.set(bytes);
    await source.borrow(bytes.length, end - bytes.length, (more) => grown.set(more, bytes.length));
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }

  /** Makes sure that so many bytes follow. */
  require(length: number): void {
    if (this.position + length > this.bytes.length) throw new Shortfall(this.position + length);
  }

  /** Passes over so many bytes, and gives where they start in `view`. */
  take(length: number): number {
    this.require(length);
    this.position += length;
    return this.position - length;
  }

  uint32(): number {
    return this.view.getUint32(this.take(4), this.isLittleEndian);
  }

  /** 64 bits, rounded past 2^53, which no file can hold. */
  count(): number {
    const first = this.uint32();
    const second = this.uint32();
    return this.isLittleEndian ? first + second * 2 ** 32 : second + first * 2 ** 32;
  }

  /** A view of the next bytes. */
  slice(length: number): Uint8Array {
    const start = this.take(length);
    return this.bytes.subarray(start, this.position);
  }

  text(length: number): string {
    return this.decoder.decode(this.slice(length));
  }

  /** The bytes up to the next one of this value, which is passed over. */
  sliceTo(ending: number): Uint8Array {
    const end = this.bytes.indexOf(ending, this.position);
    if (end < 0) throw new Shortfall(this.bytes.length + 1);
    return this.slice(end + 1 - this.position).subarray(0, -1);
  }
}
