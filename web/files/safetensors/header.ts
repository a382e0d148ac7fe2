// A safetensors file is a 64-bit length, that many bytes of JSON, and the tensors' data end to end.

import { type Fields, isCounts, isRecord, show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { decodeUtf8 } from "../../base/utf8.js";
import { packedStorage, type Storage } from "../../cast/storage.js";
import { resolveDType } from "../../dtype/dtype.js";
import { lengthOfStored } from "../extent.js";
import { invalidFile, wrongSize } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import { notA } from "../mix-ups.js";
import type { OpenSource } from "../source/source.js";
import { SAFETENSORS_CODES } from "../tables.generated.js";
import { membersOf, notJson } from "./json-members.js";

export const METADATA = "__metadata__";
export const PREFIX_BYTES = 8;

export interface TensorEntry {
  readonly name: string;
  /** Undefined for a dtype that we don't know. */
  readonly storage: Storage | undefined;
  readonly rawDType: string;
  readonly shape: readonly number[];
  readonly length: number;
  /** From the start of the file. */
  readonly offset: number;
  readonly byteLength: number;
}

export function requireHeaderWithinLimit(length: number): void {
  if (length <= MAX_HEADER_BYTES) return;
  throw new TensorSpecError(
    "limit-exceeded",
    `The header's ${length} bytes are over the limit of 100,000,000.`,
  );
}

function storageOfCode(code: string): Storage | undefined {
  const name = SAFETENSORS_CODES.find(([known]) => known === code)?.[1];
  return name === undefined ? undefined : packedStorage(resolveDType(name));
}

async function readHeaderLength(source: OpenSource): Promise<number> {
  if (source.size < PREFIX_BYTES) {
    throw await notA(
      "safetensors",
      source,
      `The file is truncated: its ${source.size} bytes cannot hold a header.`,
    );
  }
  const prefix = await source.read(0, PREFIX_BYTES);
  const length = Number(new DataView(prefix.buffer, prefix.byteOffset).getBigUint64(0, true));
  if (length > source.size - PREFIX_BYTES) {
    const problem =
      length >= 2 ** 32
        ? "This is not a format that we read: it does not start with a safetensors header's length."
        : `The file is truncated, or is not safetensors: it has ${source.size} bytes, but claims a header of ${length}.`;
    throw await notA("safetensors", source, problem);
  }
  requireHeaderWithinLimit(length);
  return length;
}

function decodeHeader(bytes: Uint8Array): string {
  try {
    return decodeUtf8(bytes);
  } catch (cause) {
    throw notJson((cause as Error).message, cause);
  }
}

function readMetadata(value: unknown): Record<string, string> {
  if (value === null) return {};
  if (isRecord(value) && Object.values(value).every((item) => typeof item === "string"))
    return value as Record<string, string>;
  throw invalidFile(`The header's ${METADATA} must map names to strings.`);
}

function readEntry(name: string, value: unknown, dataStart: number): TensorEntry {
  const owner = `tensor ${show(name)}`;
  const {
    dtype: rawDType,
    shape,
    data_offsets: offsets,
  } = isRecord(value) ? value : ({} as Fields);
  if (typeof rawDType !== "string") throw invalidFile(`The header gives no dtype for ${owner}.`);
  const length = lengthOfStored(shape, owner);
  const [start = 0, end = -1] = isCounts(offsets) && offsets.length === 2 ? offsets : [];
  if (end < start) throw invalidFile(`The data_offsets of ${owner} are not a start and an end.`);
  const entry = {
    name,
    storage: storageOfCode(rawDType),
    rawDType,
    shape: shape as number[],
    length,
    offset: dataStart + start,
    byteLength: end - start,
  };
  const needed = entry.storage?.exactBytesFor(length) ?? entry.byteLength;
  if (needed === entry.byteLength) return entry;
  throw invalidFile(
    `The size of ${owner} does not match its shape: ${rawDType}[${entry.shape.join(", ")}] takes ${needed} bytes, but its offsets span ${entry.byteLength}.`,
  );
}

function requireEndToEnd(tensors: readonly TensorEntry[], dataStart: number, size: number): void {
  let previous: TensorEntry | undefined;
  let end = dataStart;
  for (const tensor of [...tensors].sort(
    (a, b) => a.offset - b.offset || a.byteLength - b.byteLength,
  )) {
    if (tensor.offset < end)
      throw invalidFile(`Tensors ${show(previous?.name)} and ${show(tensor.name)} overlap.`);
    if (tensor.offset > end)
      throw invalidFile(
        `There is a gap of ${tensor.offset - end} bytes before tensor ${show(tensor.name)}.`,
      );
    end += tensor.byteLength;
    previous = tensor;
  }
  if (size !== end) throw wrongSize(size, end);
}

export async function readHeader(
  source: OpenSource,
): Promise<{ metadata: Record<string, string>; tensors: TensorEntry[] }> {
  const length = await readHeaderLength(source);
  const json = length === 0 ? "" : await source.borrow(PREFIX_BYTES, length, decodeHeader);
  const dataStart = PREFIX_BYTES + length;
  const tensors: TensorEntry[] = [];
  let metadata: Record<string, string> = {};
  for (const [name, value] of membersOf(json)) {
    if (name === METADATA) metadata = readMetadata(value);
    else tensors.push(readEntry(name, value, dataStart));
  }
  requireEndToEnd(tensors, dataStart, source.size);
  return { metadata, tensors };
}
