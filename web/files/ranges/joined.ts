// Stretches of files, read as one file.

import { allocating } from "../../base/bytes.js";
import { OpenSource, type Ranges } from "../source/source.js";

export interface Stretch {
  readonly length: number;
  /** Where it starts. This is asked only when it is read. */
  locate(signal?: AbortSignal): Promise<[source: OpenSource, offset: number]>;
}

export const stretchOf = (source: OpenSource, offset: number, length: number): Stretch => ({
  length,
  locate: async () => [source, offset],
});

class Joined implements Ranges {
  readonly gives: "new" | "reused";
  readonly size: number;
  private latest: { stretch: Stretch; source: OpenSource; offset: number } | undefined;

  /** With an `end`, its reads go on in order up to there. */
  constructor(
    private readonly stretches: readonly Stretch[],
    private readonly end?: number,
    mayReuse = false,
  ) {
    this.gives = mayReuse ? "reused" : "new";
    this.size = stretches.reduce((sum, { length }) => sum + length, 0);
  }

  through(end: number, mayReuse: boolean): Ranges {
    return new Joined(this.stretches, end, mayReuse);
  }

  close(): void {
    if (this.end !== undefined) this.latest?.source.close();
  }

  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    let result: Uint8Array | undefined;
    let start = 0;
    for (const stretch of this.stretches) {
      const from = Math.max(offset, start);
      const count = Math.min(offset + length, start + stretch.length) - from;
      if (count > 0) {
        const place = await this.enter(stretch, start, signal);
        const bytes = await place.source.until(signal).peek(place.offset + from - start, count);
        if (count === length) return bytes;
        result ??= allocating(length, () => new Uint8Array(length));
        result.set(bytes, from - offset);
      }
      start += stretch.length;
    }
    return result ?? new Uint8Array(0);
  }

  private async enter(stretch: Stretch, start: number, signal?: AbortSignal) {
    if (this.latest?.stretch === stretch) return this.latest;
    this.close();
    const [whole, offset] = await stretch.locate(signal);
    const source =
      this.end === undefined
        ? whole
        : whole.through(
            offset + Math.min(stretch.length, this.end - start),
            this.gives === "reused",
          );
    this.latest = { stretch, source, offset };
    return this.latest;
  }
}

export const joined = (stretches: readonly Stretch[]): OpenSource =>
  new OpenSource(new Joined(stretches));

/** So many of a file's bytes, as a file of their own. */
export const windowOn = (source: OpenSource, offset: number, length: number): OpenSource =>
  joined([stretchOf(source, offset, length)]);
