// An npy file is a magic string, a version, a length, and that many bytes of a Python dictionary.

import { show } from "../../base/arguments.js";
import { plainStorage } from "../../cast/storage.js";
import type { DTypeRecord } from "../../dtype/dtype.js";
import { MAX_TEXT_LENGTH } from "../../tables.generated.js";
import { lengthOfStored } from "../extent.js";
import { invalidFile, overLimit, wrongSize } from "../invalid.js";
import { latin1 } from "../latin1.js";
import { notA } from "../mix-ups.js";
import type { OpenSource } from "../source/source.js";
import type { Stored } from "../stored.js";
import { descriptorOf, dtypeOfDescriptor, refuseArray } from "./descriptor.js";

const MAGIC = "\x93NUMPY";

export async function startsArray(source: OpenSource, at: number): Promise<boolean> {
  return at + MAGIC.length <= source.size && latin1(await source.read(at, MAGIC.length)) === MAGIC;
}

async function readDictionaryText(
  source: OpenSource,
  at: number,
): Promise<{ text: string; end: number }> {
  const start = source.size - at < 12 ? undefined : await source.read(at, 12);
  if (!start || !latin1(start).startsWith(MAGIC)) {
    const problem = start
      ? "This is not an npy file: it lacks the magic string."
      : `The file is truncated: its ${source.size} bytes cannot hold a header.`;
    throw await notA("npy", source, problem);
  }
  const view = new DataView(start.buffer, start.byteOffset);
  const [major, minor] = [view.getUint8(6), view.getUint8(7)];
  if (major < 1 || major > 3 || minor !== 0)
    throw invalidFile(`The npy version is ${major}.${minor}; only 1.0, 2.0 and 3.0 exist.`);
  const [offset, length] =
    major === 1 ? [at + 10, view.getUint16(8, true)] : [at + 12, view.getUint32(8, true)];
  if (offset + length > source.size)
    throw invalidFile("The file is truncated: its header runs past the end.");
  if (length > MAX_TEXT_LENGTH) throw overLimit("The npy header", "1 MB");
  // Only a structured array's field names can be other than ASCII, so the version's encoding is moot.
  return { text: latin1(await source.read(offset, length)), end: offset + length };
}

function parseDictionary(text: string): Omit<NpyHeader, "end"> {
  if (/['"]descr['"]\s*:\s*[[(]/.test(text)) throw refuseArray("a structured");
  const fields = new Map<string, string>();
  const entry = /\s*['"](\w+)['"]\s*:\s*('[^']*'|"[^"]*"|\w+|\([^()]*\))\s*(?:,|$)/y;
  const body = /^\{(.*)\}$/s.exec(text.trim())?.[1]?.trim() ?? "";
  while (entry.lastIndex < body.length) {
    const [, key = "", value = ""] = entry.exec(body) ?? [];
    if (key === "" || fields.has(key))
      throw invalidFile(
        `The npy header is not the dictionary that it should be: ${show(text.trim())}.`,
      );
    fields.set(key, value);
  }
  const field = (key: string, pattern: RegExp): string => {
    const value = pattern.exec(fields.get(key) ?? "")?.[1];
    if (value === undefined) throw invalidFile(`The npy header has no valid ${key}.`);
    return value;
  };
  const sizes = field("shape", /^\((.*)\)$/s)
    .split(",")
    .map((size) => size.trim());
  if (sizes.at(-1) === "") sizes.pop();
  return {
    descr: field("descr", /^['"](.*)['"]$/s),
    columnMajor: field("fortran_order", /^(True|False)$/) === "True",
    shape: sizes.map((size) => (/^\d+L?$/.test(size) ? Number.parseInt(size, 10) : Number.NaN)),
  };
}

export interface NpyHeader {
  readonly descr: string;
  readonly columnMajor: boolean;
  readonly shape: number[];
  readonly end: number;
}

export async function readNpyHeader(source: OpenSource, at = 0): Promise<NpyHeader> {
  const { text, end } = await readDictionaryText(source, at);
  return { ...parseDictionary(text), end };
}

/** `size` is the file's. */
export function storedAs(
  { descr, columnMajor, shape, end }: NpyHeader,
  stated: DTypeRecord | undefined,
  size: number,
): Stored {
  const storage = plainStorage(dtypeOfDescriptor(descr, stated));
  const length = lengthOfStored(shape, "the array");
  const needed = end + storage.bytesFor(length);
  // Like NumPy, this allows bytes after the array.
  if (size < needed) throw wrongSize(size, needed);
  return {
    storage,
    shape,
    length,
    offset: end,
    bigEndian: descr.startsWith(">"),
    columnMajor: columnMajor && shape.length > 1,
  };
}

/** Version 1.0, padded so that the data starts on a multiple of 64 bytes. */
export function npyHeader(dtype: DTypeRecord, shape: readonly number[]): Uint8Array {
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const dictionary = `{'descr': '${descriptorOf(dtype)}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const length = Math.ceil((10 + dictionary.length + 1) / 64) * 64 - 10;
  const text = `${MAGIC}${String.fromCharCode(1, 0, length % 256, length >> 8)}${dictionary.padEnd(length - 1)}\n`;
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
