// The checker's binary and its Python. Each is unpacked when it is first needed, and then kept.

import parts from "library/files.js";
import packedBinary from "wasm/check.lzma.js";
import { unpack } from "./lzma.js";

let binary: Uint8Array | undefined;
const texts = new Map<string, Uint8Array>();

export function checkerBinary(): Uint8Array {
  binary ??= unpack(packedBinary);
  return binary;
}

export type Parts = typeof parts;

/** `more` has the files that only a project needs. */
export const libraryPaths = (more: Parts): string[] =>
  [...parts, ...more].flatMap(({ paths }) => paths);

/** In UTF-8. */
export function libraryFile(path: string, more: Parts): Uint8Array | undefined {
  const holds = ({ paths }: Parts[number]) => paths.includes(path);
  const part = texts.has(path) ? undefined : (parts.find(holds) ?? more.find(holds));
  if (part) {
    const bytes = unpack(part.packed);
    let start = 0;
    for (const each of part.paths) {
      const end = bytes.indexOf(0, start);
      texts.set(each, bytes.subarray(start, end));
      start = end + 1;
    }
  }
  return texts.get(path);
}
