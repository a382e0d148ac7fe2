// Recognising buffers and views. `instanceof` would miss those from another realm, such as Jest's.

import { isObject, kindOf, show } from "./arguments.js";
import { TensorSpecError } from "./error.js";

/** The typed arrays that hold tensor data. */
export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** A Float16Array, described so that it compiles where TypeScript does not know that class. */
export interface Float16ArrayLike extends ArrayBufferView {
  readonly [Symbol.toStringTag]: "Float16Array";
}

/** A stretch of a buffer. */
export type Region = ArrayBufferView;

const TYPED_ARRAY: Int8Array = /* @__PURE__ */ (() => Object.getPrototypeOf(Int8Array.prototype))();

function getterOf<T>(prototype: object, key: string | symbol): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(prototype, key)?.get as () => T;
}

const tagOf = /* @__PURE__ */ (() =>
  getterOf<string | undefined>(TYPED_ARRAY, Symbol.toStringTag))();

/** "Uint8Array" for a Node Buffer too; undefined for anything but a typed array. */
export function typedArrayName(value: unknown): string | undefined {
  return tagOf.call(value);
}

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || typedArrayName(value) !== undefined;

/** Reads a view's property as the engine has it, so that a subclass's getter does not run. */
function builtIn<Key extends keyof Region>(key: Key): (region: Region) => Region[Key] {
  const ofArray = getterOf<Region[Key]>(TYPED_ARRAY, key);
  const ofDataView = getterOf<Region[Key]>(DataView.prototype, key);
  return (region) => (typedArrayName(region) ? ofArray.call(region) : ofDataView.call(region));
}

const bufferOf = /* @__PURE__ */ builtIn("buffer");
const byteOffsetOf = /* @__PURE__ */ builtIn("byteOffset");
export const byteLengthOf = /* @__PURE__ */ builtIn("byteLength");

const set = /* @__PURE__ */ (() => TYPED_ARRAY.set)();

/** Between typed arrays of one type. */
export function copyArray(from: Region, to: Region): void {
  set.call(to, from as Int8Array);
}

/** The bytes of a view or a buffer; undefined for any other value. */
export function regionOf(value: unknown, what: string): Region | undefined {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !(isObject(value) && kindOf(value).endsWith("ArrayBuffer"))) return undefined;
  try {
    // Each of these throws for a buffer that is detached, or has shrunk past the view.
    const view = isView ? value : new DataView(value as unknown as ArrayBuffer);
    if (view.byteLength === 0 && typedArrayName(view)) Int8Array.prototype.keys.call(view);
    return view;
  } catch {
    throw new TensorSpecError(
      "invalid-argument",
      `${what} is ${show(value)} whose buffer is detached, or has shrunk past it.`,
      "A buffer is detached when it is transferred to a worker, or when its WASM memory grows.",
    );
  }
}

/** Take these a chunk at a time: Node 20 caps a typed array at 2^32 elements. */
export function bytesOf(region: Region, start = 0, length = region.byteLength - start): Uint8Array {
  return new Uint8Array(bufferOf(region), byteOffsetOf(region) + start, length);
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Little-endian. */
export const u64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

function isShared(buffer: ArrayBufferLike): boolean {
  return !(buffer instanceof ArrayBuffer) && kindOf(buffer) === "SharedArrayBuffer";
}

export function mayOverlap(a: Region, b: Region): boolean {
  if (a.byteOffset >= b.byteOffset + b.byteLength || b.byteOffset >= a.byteOffset + a.byteLength)
    return false;
  // Two SharedArrayBuffer objects can stand for the same memory.
  return a.buffer === b.buffer || (isShared(a.buffer) && isShared(b.buffer));
}

/** Runs an allocation of `byteLength` bytes, which the engine may refuse. */
export function allocating<T>(byteLength: number, allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    const problem = `The result needs ${byteLength} bytes, which is more than this JavaScript engine can allocate.`;
    throw new TensorSpecError("limit-exceeded", problem, undefined, { cause });
  }
}

const LARGEST_VIEW = 2 ** 30;

export function copyBytes(from: Region, to: Region): void {
  for (let start = 0; start < from.byteLength; start += LARGEST_VIEW) {
    const length = Math.min(LARGEST_VIEW, from.byteLength - start);
    bytesOf(to, start, length).set(bytesOf(from, start, length));
  }
}

/** The same bytes, at the start of an ordinary buffer of their own. */
export function copyOf(region: Region): Region {
  const copy = new DataView(
    allocating(region.byteLength, () => new ArrayBuffer(region.byteLength)),
  );
  copyBytes(region, copy);
  return copy;
}

/** The region, or a copy of it if writing to `output` could change it. */
export function apartFrom(output: Region, region: Region): Region {
  return mayOverlap(region, output) ? copyOf(region) : region;
}
