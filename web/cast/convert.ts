// Takes data through the core, a chunk at a time.

import { copyOf, mayOverlap, type TypedArray } from "../base/bytes.js";
import type { Message } from "../wasm/message.js";
import { valuesCore, valuesStaging } from "../wasm/values.js";
import { workInArena } from "./arenas.js";
import { conversionInEngine } from "./in-engine.js";
import type { Elements, Storage } from "./storage.js";

export function chunkLength(from: Storage, to: Storage): number {
  return Math.min(from.chunkLength, to.chunkLength);
}

/** Stages a chunk of the source, and gives the message that asks the core to cast it. */
export function stage(
  { storage, region }: Elements,
  start: number,
  length: number,
  to: Storage,
  saturate: boolean,
): Message {
  valuesStaging.stage(region, storage.bytesFor(start), storage.bytesFor(length));
  return valuesCore.begin().add(storage.id).add(to.id).addFlag(saturate).add(length);
}

/** The target has the source's length, and may overlap it. */
export function convert(given: Elements, target: Elements, saturate: boolean): void {
  const { storage: to, region } = target;
  const inEngine = saturate ? undefined : conversionInEngine(given, to.dtype);
  const step = chunkLength(given.storage, to);
  // A lone chunk is read in full before any of it is written.
  const needsCopy = (inEngine || given.length > step) && mayOverlap(given.region, region);
  const source = needsCopy ? { ...given, region: copyOf(given.region) } : given;
  if (inEngine) {
    inEngine(source, target);
    return;
  }
  const done = workInArena(source.region, region, source.length, (arena, input, output, count) =>
    arena.convert(input, output, count, source.storage, to, saturate),
  );
  for (let start = done; start < source.length; start += step) {
    const length = Math.min(step, source.length - start);
    valuesCore.ask((core) => core.convertChunk(), stage(source, start, length, to, saturate));
    valuesStaging.collect(region, to.bytesFor(start), to.bytesFor(length));
  }
}

export function converted(source: Elements, storage: Storage): TypedArray {
  const region = storage.allocate(source.length);
  convert(source, { storage, region, length: source.length }, false);
  return region;
}
