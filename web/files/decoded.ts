// A weight that is stored as codes, listed and read as if the file held its values.

import { show } from "../base/arguments.js";
import { bytesOf } from "../base/bytes.js";
import { plainStorage } from "../cast/storage.js";
import { resolveDType } from "../dtype/dtype.js";
import type { Values, Weight } from "../schemes/types.js";
import { lengthOfStored } from "./extent.js";
import { PartReader } from "./part-reader.js";
import { OpenSource, type Ranges } from "./source/source.js";
import type { Entry } from "./tensor-file.js";

type Words = Float32Array | Int32Array;
type Entries = ReadonlyMap<string, Entry>;

/** It serves one read, from start to end. */
function decoding(weight: Weight<Words>, size: number, entries: Entries): Ranges {
  let reader: PartReader | undefined;
  let values: Values<Words> | undefined;
  return {
    gives: "view",
    size,
    async read(offset, length, signal) {
      if (length === 0) return new Uint8Array(0);
      reader ??= new PartReader(entries, signal);
      values ??= await weight.decode(reader);
      return bytesOf(await values(offset / 4, length / 4));
    },
    close: () => reader?.close(),
  };
}

function entryOf(weight: Weight<Words>, entries: Entries): Entry {
  const { name, scheme, dtype = "float32" } = weight;
  const shape = [...weight.shape];
  const length = lengthOfStored(shape, `tensor ${show(name)}`);
  const parts = weight.parts.flatMap((part) => part?.name ?? []);
  const byteLength = parts.reduce((sum, part) => sum + (entries.get(part) as Entry).byteLength, 0);
  return {
    name,
    shape,
    rawDType: dtype === "int32" ? "I32" : "F32",
    byteLength: 4 * length,
    quantization: { scheme, parts, byteLength },
    stored: { storage: plainStorage(resolveDType(dtype)), shape, length, offset: 0 },
    open: () => new OpenSource(decoding(weight, 4 * length, entries)),
  };
}

/** Each weight takes its codes' place. Its other parts are left out, as are any that are `unwanted`. */
export function withWeights(
  entries: readonly Entry[],
  weights: readonly Weight<Words>[],
  unwanted: Iterable<string> = [],
): Entry[] {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const byCodes = new Map(weights.map((weight) => [weight.parts[0]?.name, weight]));
  const replaced = new Set([
    ...weights.flatMap(({ parts }) => parts.map((part) => part?.name)),
    ...unwanted,
  ]);
  return entries.flatMap((entry) => {
    const weight = byCodes.get(entry.name);
    return weight ? entryOf(weight, byName) : replaced.has(entry.name) ? [] : entry;
  });
}
