// Moves chunks, and the few real numbers that go with them, into and out of the core.

import { stageChunks } from "../cast/chunks.js";
import type { Elements } from "../cast/storage.js";
import { STAGING_BYTES } from "../cast/tables.generated.js";
import { testingStaging } from "../wasm/testing.js";

// The core may widen each element to complex128.
const CHUNK_LENGTH = STAGING_BYTES / 16;

export function forEachChunk(
  tensors: readonly [Elements, Elements?],
  visit: (count: number) => void,
): void {
  stageChunks(testingStaging, CHUNK_LENGTH, tensors, (_, count) => visit(count));
}

export function giveReals(...values: number[]): void {
  testingStaging.stage(Float64Array.from(values), 0, 8 * values.length, 1);
}

// Making a typed array for each chunk would cost a tenth of a summary's time.
const reals = /* @__PURE__ */ new Float64Array(16);

/** The core's results, by the names of its doubles in order. */
export function takeReals<Name extends string>(...names: Name[]): Record<Name, number> {
  testingStaging.collect(reals, 0, reals.byteLength);
  const named = {} as Record<Name, number>;
  names.forEach((name, i) => {
    named[name] = reals[i] as number;
  });
  return named;
}
