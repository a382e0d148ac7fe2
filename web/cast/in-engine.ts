// Where the JavaScript engine's own conversion follows the same rule as ours, it beats two copies
// and a kernel.

import { copyBytes, type Region, type TypedArray, typedArrayName } from "../base/bytes.js";
import type { DTypeRecord } from "../dtype/dtype.js";
import type { Elements, Storage } from "./storage.js";

type Conversion = (source: Elements, target: Elements) => void;

function arrayOf({ storage, region, length }: Elements): TypedArray {
  if (typedArrayName(region) === storage.arrayName) return region as TypedArray;
  return new storage.arrayType(region.buffer, region.byteOffset, length);
}

const copy: Conversion = (source, target) => copyBytes(source.region, target.region);

const assign: Conversion = (source, target) =>
  (arrayOf(target) as Float64Array).set(arrayOf(source) as Float64Array);

/** Unrolled, this beats `set` in Node. */
const demote: Conversion = (source, target) => {
  const input = arrayOf(source);
  const output = arrayOf(target);
  const whole = input.length - (input.length % 8);
  for (let i = 0; i < whole; i += 8) {
    output[i] = input[i] as number;
    output[i + 1] = input[i + 1] as number;
    output[i + 2] = input[i + 2] as number;
    output[i + 3] = input[i + 3] as number;
    output[i + 4] = input[i + 4] as number;
    output[i + 5] = input[i + 5] as number;
    output[i + 6] = input[i + 6] as number;
    output[i + 7] = input[i + 7] as number;
  }
  for (let i = whole; i < input.length; i++) output[i] = input[i] as number;
};

const isSmallInteger = ({ isInteger, bits }: DTypeRecord): boolean =>
  isInteger && bits >= 8 && bits < 64;

function isViewable(region: Region, storage: Storage, length: number): boolean {
  return region.byteOffset % storage.bytes === 0 && length <= 2 ** 32;
}

/** For a cast that does not saturate. Undefined where the core should do it. */
export function conversionInEngine(
  { storage, region, length }: Elements,
  to: DTypeRecord,
): Conversion | undefined {
  const from = storage.dtype;
  if (from.row.part === to.row.part && from.size === to.size)
    return from.bits >= 8 && !from.isBool ? copy : undefined;
  if (from.isInteger && to.isInteger && from.bits === 64 && to.bits === 64) return copy;
  if (isSmallInteger(from) && (isSmallInteger(to) || (to.isFloating && to.bits >= 32)))
    return isViewable(region, storage, length) ? assign : undefined;
  const demotes = from.isFloating && from.bits === 64 && to.isFloating && to.bits === 32;
  return demotes && isViewable(region, storage, length) ? demote : undefined;
}
