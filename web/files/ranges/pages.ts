// For headers that lie in small pieces all through a file, between its tensors' data.

import { truncated } from "../invalid.js";
import type { OpenSource } from "../source/source.js";

const PAGE_BYTES = 2 ** 15;
const MOST_KEPT = 64;

export class Pages {
  /** The latest first. */
  private readonly kept: { start: number; bytes: Uint8Array }[] = [];

  constructor(private readonly source: OpenSource) {}

  /** The bytes from `offset` on: at least `least` of them, and any more that are at hand. */
  async from(offset: number, least: number, what: string): Promise<Uint8Array> {
    const { source, kept } = this;
    if (!(offset + least <= source.size)) throw truncated(what);
    let page = kept.find(
      ({ start, bytes }) => start <= offset && offset + least <= start + bytes.length,
    );
    if (!page) {
      const length = Math.min(Math.max(least, PAGE_BYTES), source.size - offset);
      page = { start: offset, bytes: await source.read(offset, length) };
      if (least <= PAGE_BYTES && kept.unshift(page) > MOST_KEPT) kept.pop();
    }
    return page.bytes.subarray(offset - page.start);
  }

  async read(offset: number, length: number, what: string): Promise<Uint8Array> {
    return (await this.from(offset, length, what)).subarray(0, length);
  }
}
