// The `overflow` option, and the search that its "throw" asks for.

import { wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { resolveDType } from "../dtype/dtype.js";
import { valuesCore } from "../wasm/values.js";
import { readInArena } from "./arenas.js";
import { chunkLength, stage } from "./convert.js";
import { showElement } from "./one-element.js";
import type { Elements, Storage } from "./storage.js";

export function readOverflow(value: unknown): "saturate" | "throw" | undefined {
  if (value === undefined || value === "saturate" || value === "throw") return value;
  throw wrongArgument("overflow", '"saturate" or "throw"', value);
}

/** Runs before anything is written, so that `out` is untouched. `first` is the source's own index. */
export function refuseOverflow(source: Elements, to: Storage, first = 0): void {
  const step = chunkLength(source.storage, to);
  const cleared = readInArena(source.region, source.length, (arena, input, count) =>
    arena.findOverflow(input, count, source.storage, to),
  );
  for (let start = cleared; start < source.length; start += step) {
    const length = Math.min(step, source.length - start);
    const message = stage(source, start, length, to, false);
    const answer = valuesCore.ask((core) => core.findOverflow(), message);
    const [index, isPossible] = [start + answer.number(), answer.flag()];
    if (!isPossible) return;
    if (index === start + length) continue;
    const { min, max } = resolveDType(to.dtype.row.part);
    throw new TensorSpecError(
      "overflow",
      `The value ${showElement(source, index)} at index ${first + index} does not fit ${to.dtype.name}, which runs from ${min} to ${max}.`,
      'Pass overflow: "saturate" to clamp it, or cast to a wider type.',
    );
  }
}
