// A GGUF file is a header of typed metadata and tensors' places, and then the tensors' data.

import { show } from "../../base/arguments.js";
import { MAX_NESTING } from "../../tables.generated.js";
import { Cursor } from "../cursor.js";
import { invalidFile, overLimit, truncated } from "../invalid.js";
import { latin1 } from "../latin1.js";
import { notA } from "../mix-ups.js";
import type { OpenSource } from "../source/source.js";
import {
  DEFAULT_ALIGNMENT,
  type GgufScalar,
  type GgufType,
  undecodedIn,
  VALUE_TYPES,
} from "./types.js";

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
  readonly metadataTypes: Record<string, GgufType>;
  readonly tensors: Listed[];
  readonly isLittleEndian: boolean;
  readonly alignment: number;
  readonly dataStart: number;
}

const LEAST_BYTES = { string: 8, entry: 13, tensor: 24 };
const MAX_ARRAY_LENGTH = 2 ** 24;

type ValueType = (typeof VALUE_TYPES)[number];

function readType(cursor: Cursor): ValueType {
  const number = cursor.uint32();
  const type = VALUE_TYPES[number];
  if (type) return type;
  throw invalidFile(`The metadata has a value of the unknown type ${number}.`);
}

const readString = (cursor: Cursor): string => cursor.text(cursor.count());

function readScalar(cursor: Cursor, [name, bytes, word]: ValueType): unknown {
  if (!word) return readString(cursor);
  const value = cursor.view[`get${word}`](cursor.take(bytes), cursor.isLittleEndian);
  return name === "bool" ? value !== 0 : value;
}

function readStrings(cursor: Cursor, items: unknown[]): void {
  const undecoded = new Map<number, Uint8Array>();
  for (let i = 0; i < items.length; i++) {
    const start = cursor.position;
    const text = readString(cursor);
    items[i] = text;
    if (!text.includes("\ufffd")) continue;
    cursor.position = start;
    undecoded.set(i, cursor.slice(cursor.count()).slice());
  }
  undecodedIn.set(items, undecoded);
}

function readArray(cursor: Cursor, depth: number): [unknown[], GgufType] {
  const type = readType(cursor);
  const length = cursor.count();
  cursor.require(length * (type[1] ?? LEAST_BYTES.string));
  if (depth >= MAX_NESTING || length > MAX_ARRAY_LENGTH) {
    const limit = depth >= MAX_NESTING ? `${MAX_NESTING} levels` : `${MAX_ARRAY_LENGTH} items`;
    throw overLimit("An array in the metadata", limit);
  }
  if (type[0] === "array") {
    const inner = Array.from({ length }, () => readArray(cursor, depth + 1));
    return [inner.map(([items]) => items), inner.map(([, each]) => each)];
  }
  const items = new Array<unknown>(length);
  if (type[0] === "string") readStrings(cursor, items);
  else for (let i = 0; i < length; i++) items[i] = readScalar(cursor, type);
  return [items, `${type[0]}[]`];
}

function readValue(cursor: Cursor): [unknown, GgufType] {
  const type = readType(cursor);
  return type[0] === "array"
    ? readArray(cursor, 0)
    : [readScalar(cursor, type), type[0] as GgufScalar];
}

function readTensor(cursor: Cursor): Listed {
  const name = readString(cursor);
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
    throw await notA("gguf", source, "This is not a GGUF file: it lacks the magic string.");
  const cursor = new Cursor(source, "The GGUF header");
  const [counts] = await cursor.repeat(1, "the header", () => readCounts(cursor, source.size));
  const keys = new Set<string>();
  const entries = await cursor.repeat(counts?.entries ?? 0, "the metadata", () => {
    const key = readString(cursor);
    const [value, type] = readValue(cursor);
    if (keys.has(key)) throw invalidFile(`The metadata has a duplicate key: ${show(key)}.`);
    keys.add(key);
    return { key, value, type };
  });
  const tensors = await cursor.repeat(counts?.tensors ?? 0, "the list of tensors", () =>
    readTensor(cursor),
  );
  const metadata = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  const metadataTypes = Object.fromEntries(entries.map(({ key, type }) => [key, type]));
  const alignment = readAlignment(metadata["general.alignment"]);
  const dataStart = Math.ceil(cursor.position / alignment) * alignment;
  return {
    metadata,
    metadataTypes,
    tensors,
    isLittleEndian: cursor.isLittleEndian,
    alignment,
    dataStart,
  };
}
