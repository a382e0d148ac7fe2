// Moves data through the core's staging buffers, a chunk at a time.

import {
  bytesOf,
  copyBytes,
  copyOf,
  mayOverlap,
  type Region,
  type TypedArray,
} from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { type Entry, toEntry } from "../dtype/dtype.js";
import { FROM_PACKED, SATURATE, STAGING_BYTES, TO_PACKED } from "../tables.generated.js";
import { core } from "../wasm/root.js";
import { byteLengthOf, type Elements } from "./elements.js";
import { allocate } from "./output.js";

/** Where a cast's result goes. */
export interface Target {
  readonly dtype: Entry;
  readonly region: Region;
  readonly packed: boolean;
}

const LONGEST_CHUNK = 32768;

export function stageInput(region: Region, start: number, byteLength: number): void {
  const module = core();
  module.HEAPU8.set(bytesOf(region, start, byteLength), module.stagingAddress(false));
}

export function collectOutput(region: Region, start: number, byteLength: number): void {
  const module = core();
  bytesOf(region, start, byteLength).set(
    new Uint8Array(module.HEAPU8.buffer, module.stagingAddress(true), byteLength),
  );
}

/** Stages each chunk in turn, and calls `work` with its place among the elements. */
function forEachChunk(
  source: Elements,
  to: Entry,
  work: (start: number, length: number) => void,
): void {
  const { dtype, region, packed } = source;
  const step = Math.min(LONGEST_CHUNK, STAGING_BYTES / Math.max(dtype.size, to.size));
  for (let start = 0; start < source.length; start += step) {
    const length = Math.min(step, source.length - start);
    stageInput(region, byteLengthOf(dtype, start, packed), byteLengthOf(dtype, length, packed));
    work(start, length);
  }
}

/** Whether the elements of a typed array are this type's values, and not its bits. */
function isNative(dtype: Entry): boolean {
  return dtype.isInteger ? dtype.bits >= 8 : dtype.isFloating && dtype.bits >= 32;
}

/** Unrolled, this beats `set` in Node. */
function demote(input: TypedArray, output: TypedArray): void {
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
}

// Where the engine's own conversion follows the same rule, it beats two copies and a kernel.
function convertInEngine({ dtype: from, region, length }: Elements, target: Target): boolean {
  const to = target.dtype;
  if (
    from.row.part === to.row.part &&
    from.isComplex === to.isComplex &&
    from.bits >= 8 &&
    !from.isBool
  ) {
    copyBytes(region, target.region);
    return true;
  }
  const isFromSmallInteger = from.isInteger && from.size < 8 && !(to.isInteger && to.size === 8);
  if (!isFromSmallInteger && !(from.row.part === "float64" && to.row.part === "float32"))
    return false;
  if (!isNative(from) || !isNative(to) || region.byteOffset % from.size !== 0 || length > 2 ** 32)
    return false;
  const view = (dtype: Entry, { buffer, byteOffset }: Region) =>
    new (dtype.arrayType as Float64ArrayConstructor)(buffer, byteOffset, length);
  const [input, output] = [view(from, region), view(to, target.region)];
  if (isFromSmallInteger) output.set(input);
  else demote(input, output);
  return true;
}

export function convert(given: Elements, target: Target, saturate: boolean): void {
  const source = mayOverlap(given.region, target.region)
    ? { ...given, region: copyOf(given.region) }
    : given;
  if (!saturate && convertInEngine(source, target)) return;
  const { dtype, region, packed } = target;
  const flags =
    (saturate ? SATURATE : 0) | (source.packed ? FROM_PACKED : 0) | (packed ? TO_PACKED : 0);
  forEachChunk(source, dtype, (start, length) => {
    core().convertChunk(source.dtype.id, dtype.id, flags, length);
    collectOutput(region, byteLengthOf(dtype, start, packed), byteLengthOf(dtype, length, packed));
  });
}

export function converted(source: Elements, dtype: Entry, packed = false): TypedArray {
  const region = allocate(dtype, source.length, packed);
  convert(source, { dtype, region, packed }, false);
  return region;
}

function showElement(source: Elements, index: number): string {
  const { dtype, region, packed } = source;
  // A packed group of eight starts on a byte.
  const first = index - (index % 8);
  const length = index - first + 1;
  const group = bytesOf(
    region,
    byteLengthOf(dtype, first, packed),
    byteLengthOf(dtype, length, packed),
  );
  const exact =
    dtype.isInteger && dtype.size === 8
      ? dtype
      : toEntry(dtype.isComplex ? "complex128" : "float64");
  const values = converted({ dtype, region: group, length, packed }, exact);
  return dtype.isComplex ? `(${values.at(-2)}, ${values.at(-1)})` : String(values.at(-1));
}

/** Runs before anything is written, so that `out` is untouched when it throws. */
export function refuseOverflow(source: Elements, to: Entry): void {
  forEachChunk(source, to, (start, length) => {
    const index =
      start + core().findOverflow(source.dtype.id, to.id, source.packed ? FROM_PACKED : 0, length);
    if (index === start + length) return;
    const { min, max } = toEntry(to.row.part);
    throw new TensorSpecError(
      "overflow",
      `The value ${showElement(source, index)} at index ${index} does not fit ${to.name}, which runs from ${min} to ${max}.`,
      'Pass overflow: "saturate" to clamp it, or cast to a wider type.',
    );
  });
}
