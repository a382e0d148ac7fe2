// The memory that every chunk is converted in. It is WASM's own, so that no cast has to copy.

import { asDType, type DTypeName, type Tensor } from "tensorspec";
import { allocateArrays } from "tensorspec/quant";
import type { Chunk } from "../read.js";

const ROOM = { dtype: "uint8", length: 2 ** 22 } as const;

let rooms: Record<"given" | "result" | "flags", Uint8Array> | undefined;

/** For no more elements than a chunk from `inWasmMemory` has. */
export function roomFor(use: keyof NonNullable<typeof rooms>, dtype: DTypeName, length: number) {
  rooms ??= allocateArrays({ given: ROOM, result: ROOM, flags: ROOM });
  const { buffer, byteOffset } = rooms[use];
  return new (asDType(dtype).arrayType as Float64ArrayConstructor)(buffer, byteOffset, length);
}

/** The same values, in chunks whose results fit too. Each lasts until the next is asked for. */
export async function* inWasmMemory(
  chunks: AsyncIterable<Chunk>,
  to: DTypeName,
): AsyncGenerator<Chunk> {
  for await (const { dtype, data: all, start } of chunks) {
    const step = ROOM.length / Math.max(asDType(dtype).size, asDType(to).size);
    for (let first = 0; first < all.length; first += step) {
      const values = all.subarray(first, first + step);
      const data = roomFor("given", dtype, values.length);
      data.set(values as Float64Array);
      yield { ...({ dtype, shape: [data.length], data } as Tensor), start: start + first };
    }
  }
}
