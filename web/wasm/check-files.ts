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

export const libraryPaths = (): string[] => parts.flatMap(({ paths }) => paths);

/** In UTF-8. */
export function libraryFile(path: string): Uint8Array | undefined {
  const part = texts.has(path) ? undefined : parts.find(({ paths }) => paths.includes(path));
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
