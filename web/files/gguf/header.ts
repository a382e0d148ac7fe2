// A GGUF file is a header of typed metadata and tensors' places, and then the tensors' data.

import { show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { MAX_NESTING } from "../../tables.generated.js";
import { invalidFile, truncated } from "../invalid.js";
import { latin1, notA } from "../mix-ups.js";
import type { OpenSource } from "../source/source.js";
import { Cursor } from "./cursor.js";

export interface Listed {
  readonly name: string;
  /** Outermost first. */
  readonly shape: number[];
  readonly type: number;
  /** From the start of the data. */
  readonly offset: number;
}

export interface Header {
  readonly metadata: Record<string, unknown>;
  readonly tensors: Listed[];
  readonly isLittleEndian: boolean;
  readonly alignment: number;
  readonly dataStart: number;
}

type Scalar = [
  bytes: number,
  get: (view: DataView, at: number, isLittleEndian: boolean) => unknown,
];

const [STRING, ARRAY] = [8, 9];
const SCALARS: Record<number, Scalar> = {
  0: [1, (view, at) => view.getUint8(at)],
  1: [1, (view, at) => view.getInt8(at)],
  2: [2, (view, at, little) => view.getUint16(at, little)],
  3: [2, (view, at, little) => view.getInt16(at, little)],
  4: [4, (view, at, little) => view.getUint32(at, little)],
  5: [4, (view, at, little) => view.getInt32(at, little)],
  6: [4, (view, at, little) => view.getFloat32(at, little)],
  7: [1, (view, at) => view.getUint8(at) !== 0],
  10: [8, (view, at, little) => view.getBigUint64(at, little)],
  11: [8, (view, at, little) => view.getBigInt64(at, little)],
  12: [8, (view, at, little) => view.getFloat64(at, little)],
};
const LEAST_BYTES = { string: 8, entry: 13, tensor: 24 };
const MAX_ARRAY_LENGTH = 2 ** 24;
const DEFAULT_ALIGNMENT = 32;

function readArray(cursor: Cursor, depth: number): unknown[] {
  const type = cursor.uint32();
  const length = cursor.count();
  cursor.require(length * (SCALARS[type]?.[0] ?? LEAST_BYTES.string));
  if (depth >= MAX_NESTING || length > MAX_ARRAY_LENGTH) {
    const limit = depth >= MAX_NESTING ? `${MAX_NESTING} levels` : `${MAX_ARRAY_LENGTH} items`;
    throw new TensorSpecError(
      "limit-exceeded",
      `An array in the metadata is over the limit of ${limit}.`,
    );
  }
  const items = new Array<unknown>(length);
  for (let i = 0; i < length; i++) items[i] = readValue(cursor, type, depth + 1);
  return items;
}

function readValue(cursor: Cursor, type: number, depth: number): unknown {
  if (type === STRING) return cursor.string();
  if (type === ARRAY) return readArray(cursor, depth);
  const scalar = SCALARS[type];
  if (!scalar) throw invalidFile(`The metadata has a value of the unknown type ${type}.`);
  return scalar[1](cursor.view, cursor.take(scalar[0]), cursor.isLittleEndian);
}

function readTensor(cursor: Cursor): Listed {
  const name = cursor.string();
  const rank = cursor.uint32();
  cursor.require(8 * rank);
  const shape = Array.from({ length: rank }, () => cursor.count()).reverse();
  return { name, shape, type: cursor.uint32(), offset: cursor.count() };
}

function readCounts(cursor: Cursor, fileSize: number): { tensors: number; entries: number } {
  const at = cursor.take(8) + 4;
  // The magic is the same in both byte orders, so only the version tells them apart.
  cursor.isLittleEndian = cursor.view.getUint16(at, true) !== 0;
  const version = cursor.view.getUint32(at, cursor.isLittleEndian);
  if (version !== 2 && version !== 3)
    throw invalidFile(`The GGUF version is ${version}; we read 2 and 3.`);
  const [tensors, entries] = [cursor.count(), cursor.count()];
  if (tensors * LEAST_BYTES.tensor + entries * LEAST_BYTES.entry <= fileSize)
    return { tensors, entries };
  throw truncated(`a header of ${tensors} tensors and ${entries} metadata entries`);
}

function readAlignment(value: unknown = DEFAULT_ALIGNMENT): number {
  if (typeof value === "number" && value >= 1 && Number.isInteger(Math.log2(value))) return value;
  throw invalidFile(`general.alignment must be a power of two, not ${show(value)}.`);
}

export async function readGgufHeader(source: OpenSource): Promise<Header> {
  if (source.size < 4 || latin1(await source.read(0, 4)) !== "GGUF")
    throw await notA("a GGUF file", source, "This is not a GGUF file: it lacks the magic string.");
  const cursor = new Cursor(source);
  const [counts] = await cursor.repeat(1, "the header", () => readCounts(cursor, source.size));
  const keys = new Set<string>();
  const entries = await cursor.repeat(counts?.entries ?? 0, "the metadata", () => {
    const key = cursor.string();
    const value = readValue(cursor, cursor.uint32(), 0);
    if (keys.has(key)) throw invalidFile(`The metadata has a duplicate key: ${show(key)}.`);
    keys.add(key);
    return [key, value] as const;
  });
  const tensors = await cursor.repeat(counts?.tensors ?? 0, "the list of tensors", () =>
    readTensor(cursor),
  );
  const metadata = Object.fromEntries(entries);
  const alignment = readAlignment(metadata["general.alignment"]);
  const dataStart = Math.ceil(cursor.position / alignment) * alignment;
  return { metadata, tensors, isLittleEndian: cursor.isLittleEndian, alignment, dataStart };
}
