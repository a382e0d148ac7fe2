// Codes of 1 to 8 bits, packed end to end with the first in the lowest bits. Each comes out in a byte.

import { bytesOf } from "../base/bytes.js";
import { widthOf } from "./parts.js";
import type { Part, Reader, Rows } from "./types.js";
import { reusing, rowsOf } from "./values.js";

export const wordsFor = (count: number, bits: number): number => Math.ceil((count * bits) / 32);

/** The usual case, and far quicker. */
function unpackNibbles(bytes: Uint8Array, codes: Uint8Array): void {
  const pairs = new Uint16Array(codes.buffer, codes.byteOffset, bytes.length);
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] as number;
    pairs[i] = (byte | (byte << 4)) & 0x0f0f;
  }
}

function unpackRow(bytes: Uint8Array, bits: number, codes: Uint8Array): void {
  const mask = (1 << bits) - 1;
  let [pool, held, next] = [0, 0, 0];
  for (let i = 0; i < codes.length; i++) {
    if (held < bits) {
      pool |= (bytes[next++] as number) << held;
      held += 8;
    }
    codes[i] = pool & mask;
    pool >>= bits;
    held -= bits;
  }
}

/** Each row holds `width` codes, and then perhaps padding. */
export function alongRows(
  packed: Rows<ArrayBufferView>,
  bits: number,
  width: number,
): Rows<Uint8Array> {
  const room = reusing(Uint8Array);
  return async (first, count) => {
    const bytes = bytesOf(await packed(first, count));
    const codes = room(count * width);
    if (bits === 4 && codes.length === 2 * bytes.length) unpackNibbles(bytes, codes);
    else
      for (let row = 0; row < count; row++) {
        const from = bytes.subarray((row * bytes.length) / count);
        unpackRow(from, bits, codes.subarray(row * width, (row + 1) * width));
      }
    return codes;
  };
}

/** Two float4s to a byte. */
export function nibblesOf(read: Reader, part: Part): Rows<Uint8Array> {
  const width = widthOf(part.shape);
  return alongRows(rowsOf(read.bytes(part), width), 4, 2 * width);
}

/** One field from each of a row of words. It may run over into the next row. */
function takeFields(words: Int32Array, shift: number, bits: number, codes: Uint8Array): void {
  const { length } = codes;
  const within = Math.min(bits, 32 - shift);
  const [mask, restMask] = [(1 << within) - 1, (1 << (bits - within)) - 1];
  for (let i = 0; i < length; i++) codes[i] = ((words[i] as number) >> shift) & mask;
  for (let i = 0; restMask > 0 && i < length; i++)
    codes[i] = (codes[i] as number) | (((words[length + i] as number) & restMask) << within);
}

/** Each column of words holds a column of codes. `placeOf` says which of them a row takes. */
export function downColumns(
  packed: Rows<Int32Array>,
  bits: number,
  placeOf = (row: number) => row,
): Rows<Uint8Array> {
  const room = reusing(Uint8Array);
  return async (first, count) => {
    const offsets = Array.from({ length: count }, (_, i) => placeOf(first + i) * bits);
    const top = Math.floor(offsets.reduce((a, b) => Math.min(a, b)) / 32);
    const bottom = Math.ceil((offsets.reduce((a, b) => Math.max(a, b)) + bits) / 32);
    const words = await packed(top, bottom - top);
    const width = words.length / (bottom - top);
    const codes = room(count * width);
    for (const [row, offset] of offsets.entries()) {
      const from = words.subarray((Math.floor(offset / 32) - top) * width);
      takeFields(from, offset % 32, bits, codes.subarray(row * width, (row + 1) * width));
    }
    return codes;
  };
}
