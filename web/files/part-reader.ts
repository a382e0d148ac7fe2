// Reads stretches of stored tensors, for a quantization scheme.

import { TensorSpecError } from "../base/error.js";
import { converted } from "../cast/convert.js";
import { plainStorage } from "../cast/storage.js";
import { resolveDType } from "../dtype/dtype.js";
import type { Part, Reader, Values } from "../schemes/types.js";
import type { OpenSource } from "./source/source.js";
import { borrowPiece } from "./stored.js";
import type { Entry } from "./tensor-file.js";

// Scales are often asked for twice, which on a server would cost a request.
const LARGEST_KEPT = 2 ** 20;

function keptIfSmall<T extends Uint8Array | Float32Array>(
  values: Values<T>,
  total: number,
): Values<T> {
  if (total > LARGEST_KEPT) return values;
  let whole: T | undefined;
  return async (start, length) => {
    whole ??= await values(0, total);
    return whole.subarray(start, start + length) as T;
  };
}

export class PartReader implements Reader {
  private readonly sources: OpenSource[] = [];

  constructor(
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly signal?: AbortSignal,
  ) {}

  bytes(part: Part): Values<Uint8Array> {
    const { source, stored, byteLength } = this.open(part);
    return keptIfSmall((start, length) => source.read(stored.offset + start, length), byteLength);
  }

  floats(part: Part): Values<Float32Array> {
    const { source, stored } = this.open(part);
    const float32 = plainStorage(resolveDType("float32"));
    const values = (start: number, length: number) =>
      borrowPiece(
        source,
        stored,
        { start, length },
        (elements) => converted(elements, float32) as Float32Array,
      );
    return keptIfSmall(values, stored.length);
  }

  close(): void {
    for (const source of this.sources) source.close();
  }

  private open({ name }: Part) {
    const entry = this.entries.get(name) as Entry;
    const { stored, byteLength } = entry;
    if (stored instanceof TensorSpecError) throw stored;
    const source = entry
      .open()
      .until(this.signal)
      .through(stored.offset + byteLength);
    this.sources.push(source);
    return { source, stored, byteLength };
  }
}
