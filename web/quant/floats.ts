// Checks and staging for the values that this entry point's calls take and give.

import { TensorSpecError } from "../base/error.js";
import { stageChunks } from "../cast/chunks.js";
import { toCastable } from "../cast/elements.js";
import type { Elements } from "../cast/storage.js";
import type { DTypeRecord } from "../dtype/dtype.js";
import { quantCore, quantStaging } from "../wasm/quant.js";
import { CHUNK_LENGTH } from "./tables.generated.js";

/** `what` is the option that names it. */
export function readFloatDType(value: unknown, what: string): DTypeRecord {
  const dtype = toCastable(value ?? "float32");
  if (dtype.isFloating) return dtype;
  throw new TensorSpecError(
    "unsupported-dtype",
    `${what} must be a float dtype, not ${dtype.name}.`,
  );
}

export function requireReal(dtype: DTypeRecord, what: string): DTypeRecord {
  if (!dtype.isComplex && !dtype.isBool) return dtype;
  const problem = `${what} must be of an integer or float dtype, not ${dtype.name}.`;
  throw new TensorSpecError("unsupported-dtype", problem);
}

/** Stages each chunk of the source in turn. */
export function forEachChunk(
  source: Elements,
  visit: (start: number, count: number) => void,
): void {
  stageChunks(quantStaging, CHUNK_LENGTH, [source], visit);
}

/** Throws unless the chunk that is staged is finite as float32. */
export function requireFiniteChunk({ storage }: Elements, start: number, count: number): void {
  const message = quantCore.begin().add(storage.id).add(count);
  const index = quantCore.ask((core) => core.findNonFinite(), message).number();
  if (index === count) return;
  const wide = storage.dtype.size > 4 ? ", or is too large for float32" : "";
  throw new TensorSpecError(
    "invalid-argument",
    `The value at index ${start + index} is not finite${wide}, so no scale fits it.`,
  );
}
