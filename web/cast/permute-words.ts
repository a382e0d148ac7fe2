// Reorders 64-bit elements where they lie. For these, two copies cost more than the core saves.

import type { Region } from "../base/bytes.js";
import type { Axis } from "./tiles.js";

export const WORD_BYTES = 8;
// As in the core: the cache holds this many lines even if they are all a multiple of a page apart.
const STRIP = 8;
// So many rows are finished before the next, while the processor still knows their pages.
const BAND = 256;

// As floats, some integers would be NaNs, whose bits an engine may change.
const wordsOf = ({ buffer, byteOffset, byteLength }: Region) =>
  new BigInt64Array(buffer, byteOffset, byteLength / WORD_BYTES);

export const holdsWords = ({ byteOffset, byteLength }: Region): boolean =>
  byteOffset % WORD_BYTES === 0 && byteLength / WORD_BYTES < 2 ** 31;

/** The strides are in words. */
function copyPlane(
  input: BigInt64Array,
  output: BigInt64Array,
  { size, from: a, to: b }: Axis,
  { size: rows, from: nextFrom, to: nextTo }: Axis,
  from: number,
  to: number,
): void {
  for (let band = 0; band < rows; band += BAND) {
    const count = Math.min(BAND, rows - band);
    for (let done = 0; done < size; ) {
      const isStrip = done + STRIP <= size;
      let i = from + band * nextFrom + done * a;
      let o = to + band * nextTo + done * b;
      for (let row = 0; row < count; row++, i += nextFrom, o += nextTo) {
        output[o] = input[i] as bigint;
        if (!isStrip) continue;
        output[o + b] = input[i + a] as bigint;
        output[o + 2 * b] = input[i + 2 * a] as bigint;
        output[o + 3 * b] = input[i + 3 * a] as bigint;
        output[o + 4 * b] = input[i + 4 * a] as bigint;
        output[o + 5 * b] = input[i + 5 * a] as bigint;
        output[o + 6 * b] = input[i + 6 * a] as bigint;
        output[o + 7 * b] = input[i + 7 * a] as bigint;
      }
      done += isStrip ? STRIP : 1;
    }
  }
}

/** There are two axes or more, and the first is looped over fastest. */
export function permuteWords(source: Region, target: Region, axes: readonly Axis[]): void {
  const [input, output] = [wordsOf(source), wordsOf(target)];
  const [inner, outer, ...others] = axes.map(({ size, from, to }) => ({
    size,
    from: (from / WORD_BYTES) | 0,
    to: (to / WORD_BYTES) | 0,
  })) as [Axis, Axis, ...Axis[]];
  const walk = (level: number, from: number, to: number): void => {
    const axis = others[level];
    if (!axis) copyPlane(input, output, inner, outer, from, to);
    else
      for (let i = 0; i < axis.size; i++) walk(level + 1, from + i * axis.from, to + i * axis.to);
  };
  others.reverse();
  walk(0, 0, 0);
}
