// Takes a tensor through the core's sums. src/bindings/sums.cpp is the other half.

import type { Region } from "../base/bytes.js";
import type { Run } from "../broadcast/stretch.js";
import { type DTypeRecord, resolveDType } from "../dtype/dtype.js";
import { sumsCore, sumsStaging } from "../wasm/sums.js";
import { convert } from "./convert.js";
import { elementsIn, plainStorage, type Storage } from "./storage.js";
import { SUM_DONE, SUM_FEED } from "./tables.generated.js";

const storageNamed = (name: string): Storage => plainStorage(resolveDType(name));

/** What the core adds a real dtype as, and gives its sums in. They are rounded only once. */
function typesFor({ name, isInteger, size }: DTypeRecord): [values: string, sums: string] {
  if (isInteger) return ["int64", "int64"];
  return size >= 4 ? [name, name] : ["float32", "float64"];
}

function feed(input: Region, own: Storage, start: number, length: number, as: Storage): void {
  if (own === as) sumsStaging.stage(input, own.bytesFor(start), own.bytesFor(length));
  else
    convert(
      elementsIn(input, own, start, length),
      elementsIn(sumsStaging.bytes(0), as, 0, length),
      false,
    );
}

function drain(output: Region, own: Storage, start: number, length: number, as: Storage): void {
  if (own === as) sumsStaging.collect(output, own.bytesFor(start), own.bytesFor(length));
  else
    convert(
      elementsIn(sumsStaging.bytes(1), as, 0, length),
      elementsIn(output, own, start, length),
      false,
    );
}

/** The core says which piece to move next. It counts a complex number as two values. */
export function sum(input: Region, output: Region, dtype: DTypeRecord, runs: readonly Run[]): void {
  const own = storageNamed(dtype.row.part);
  const [valueType, sumType] = typesFor(own.dtype);
  const [values, sums] = [storageNamed(valueType), storageNamed(sumType)];
  const message = sumsCore.begin().add(values.id).add(sums.id);
  for (const { size, repeats } of runs) message.add(size).addFlag(repeats);
  if (dtype.isComplex) message.add(2).addFlag(false);
  let step = sumsCore.ask((core) => core.startSum(), message);
  for (let action = step.number(); action !== SUM_DONE; action = step.number()) {
    if (action === SUM_FEED) feed(input, own, step.number(), step.number(), values);
    else drain(output, own, step.number(), step.number(), sums);
    step = sumsCore.ask((core) => core.stepSum(), sumsCore.begin());
  }
}
