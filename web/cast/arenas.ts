// Recognises arrays that live in WASM memory. tensorspec/quant makes them, so that `cast` stays small.

import { bytesOf, mayOverlap, type Region } from "../base/bytes.js";
import type { Storage } from "./storage.js";

/** The kernels of the instance that a pair of arrays live in. They take addresses. */
export interface Arena {
  convert(
    input: number,
    output: number,
    count: number,
    from: Storage,
    to: Storage,
    saturate: boolean,
  ): void;
  decode(input: number, output: number, count: number, formatRow: number, to: Storage): void;
}

/** By their memory, so that each lasts as long as any view of it. */
export const arenas = /* @__PURE__ */ new WeakMap<ArrayBufferLike, Arena>();

// Kernels may write up to 512 bytes past their last element. So at least this many elements are left
// for the staging buffers. Being a power of two, it also keeps blocks and packed bytes whole.
const TAIL_LENGTH = 4096;

/**
 * If both regions are in one arena, has `work` do all but the last few of `length` elements where
 * they lie. It gives how many are done.
 */
export function workInArena(
  input: Region,
  output: Region,
  length: number,
  work: (arena: Arena, input: number, output: number, count: number) => void,
): number {
  const count = length - (length % TAIL_LENGTH) - TAIL_LENGTH;
  if (count <= 0) return 0;
  const [from, to] = [bytesOf(input, 0, 0), bytesOf(output, 0, 0)];
  const arena = from.buffer === to.buffer && arenas.get(to.buffer);
  if (!arena || mayOverlap(input, output)) return 0;
  // A call that is cut short leaves the instance in no known state. Its arrays go on as plain ones.
  arenas.delete(to.buffer);
  work(arena, from.byteOffset, to.byteOffset, count);
  arenas.set(to.buffer, arena);
  return count;
}
