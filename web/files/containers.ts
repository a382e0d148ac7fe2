// What a file's first bytes say that it is.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the formats' magic bytes.

import { latin1 } from "./latin1.js";
import type { OpenSource } from "./source/source.js";

/** The first that matches counts. A safetensors file may start with any four bytes. */
const STARTS = [
  ["gguf", /^GGUF/],
  ["npy", /^\x93NUMPY/],
  ["safetensors", /^.{4}\0{4}[ \t\r\n]*\{/s],
  ["zip", /^PK(\x03\x04|\x05\x06)/],
  ["json", /^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"/],
  ["pickles", /^\x80[\x02-\x05](\x95.{8})?\x8a\x0a\x6c\xfc\x9c|^L119547037146038801333356L/s],
  ["hdf5", /^\x89HDF/],
  ["onnx", /^\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a\x42\x72]/],
] as const;

/** Several formats may share one, as those that are zip archives do. */
export type Container = (typeof STARTS)[number][0];

export async function startOf(source: OpenSource): Promise<string> {
  return source.size === 0 ? "" : latin1(await source.read(0, Math.min(source.size, 256)));
}

export function containerOf(start: string): Container | undefined {
  return STARTS.find(([, pattern]) => pattern.test(start))?.[0];
}
