import type { ScratchExports } from "../wasm/core.js";
import type { Staging } from "../wasm/staging.js";
import type { Elements } from "./storage.js";

/** Stages each chunk in turn: the first tensor's as the input, and a second's as the output. */
export function stageChunks<Exports extends ScratchExports>(
  staging: Staging<Exports>,
  chunkLength: number,
  tensors: readonly [Elements, Elements?],
  visit: (start: number, count: number) => void,
): void {
  const { length } = tensors[0];
  for (let start = 0; start < length; start += chunkLength) {
    const count = Math.min(chunkLength, length - start);
    for (const which of [0, 1] as const) {
      const { storage, region } = tensors[which] ?? {};
      if (storage && region)
        staging.stage(region, storage.bytesFor(start), storage.bytesFor(count), which);
    }
    visit(start, count);
  }
}
