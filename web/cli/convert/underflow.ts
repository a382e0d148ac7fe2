// What a tensor loses to a dtype that can't hold its smallest values.

import { castTensor, type DTypeName, finfo, type Tensor } from "tensorspec";
import { grouped } from "../words.js";

// Dead channels make up to 43% of a layer of ResNet-50, and are all but zero already.
const MOST_VANISHED = 0.5;
// Ordinary rounding costs bfloat16 0.4% at the most.
const MOST_ERROR = 0.01;

const SLICE_LENGTH = 2 ** 16;
const BITS_AFTER_SIGN = 15;
const RUN_WORDS = 8;

/**
 * Goes past runs of words in which every exponent has a bit set. Adding `mask` to such an exponent
 * carries into its sign bit, so one test serves both halves of every word.
 */
function skipNormals(words: Int32Array, start: number, mask: number): number {
  const signs = (mask << 1) & ~mask;
  const carried = (at: number) => ((words[at | 0] as number) & mask) + mask;
  let at = start;
  for (; at + RUN_WORDS <= words.length; at += RUN_WORDS) {
    const first = carried(at) & carried(at + 1) & carried(at + 2) & carried(at + 3);
    const second = carried(at + 4) & carried(at + 5) & carried(at + 6) & carried(at + 7);
    if ((first & second & signs) !== signs) break;
  }
  return at;
}

/** Where a result has none of so many bits after its sign. Plain zeros are only counted. */
function findSmall(given: Tensor["data"], result: Tensor["data"], bits: number) {
  const { buffer, byteOffset, byteLength } = result;
  const [halves, words] = [
    new Uint16Array(buffer, byteOffset, byteLength >> 1),
    new Int32Array(buffer, byteOffset, byteLength >> 2),
  ];
  const stride = result.BYTES_PER_ELEMENT >> 1;
  const mask = (2 ** bits - 1) << (15 - bits);
  const wordMask = (mask << 16) | (stride === 1 ? mask : 0);
  const places: number[] = [];
  let zeros = 0;
  for (let run = 0; 2 * run < halves.length; run += RUN_WORDS) {
    run = skipNormals(words, run, wordMask);
    // The exponent is in a value's last half.
    const end = Math.min(2 * (run + RUN_WORDS), halves.length);
    for (let at = 2 * run + stride - 1; at < end; at += stride) {
      if (((halves[at] as number) & mask) !== 0) continue;
      if (given[at >> (stride - 1)] === 0) zeros++;
      else places.push(at >> (stride - 1));
    }
  }
  return { places, zeros };
}

function valuesAt({ dtype, data }: Tensor, start: number, places: readonly number[]): Float64Array {
  const picked = data.slice(0, places.length);
  for (const [i, place] of places.entries()) picked[i] = data[start + place] as number;
  return castTensor({ dtype, data: picked, shape: [places.length] }, "float64").data;
}

export class Underflow {
  /** How many values became zero. */
  vanished = 0;
  private nonzero = 0;
  /** In units of the smallest normal value, and with each larger value counted as 1. */
  private squares = 0;
  private squaredErrors = 0;

  constructor(
    private readonly to: DTypeName,
    /** Of the whole tensor. */
    private readonly length: number,
  ) {}

  add(source: Tensor, result: Tensor): void {
    const { smallestSubnormal, smallestNormal, exponentBits } = finfo(this.to);
    if (finfo(source.dtype).smallestSubnormal >= smallestSubnormal) return;
    for (let start = 0; start < source.data.length; start += SLICE_LENGTH) {
      const given = source.data.subarray(start, start + SLICE_LENGTH);
      const kept = result.data.subarray(start, start + SLICE_LENGTH);
      // Most tensors soon have so many normal values that only those that became 0 can matter.
      const mostError = smallestSubnormal / smallestNormal / 2;
      const mayBlur = this.length * mostError ** 2 > MOST_ERROR ** 2 * this.squares;
      const { places, zeros } = findSmall(given, kept, mayBlur ? exponentBits : BITS_AFTER_SIGN);
      const normals = given.length - zeros - places.length;
      this.nonzero += normals;
      this.squares += normals;
      if (places.length > 0)
        this.addSmall(
          valuesAt(source, start, places),
          valuesAt(result, start, places),
          smallestNormal,
        );
    }
  }

  private addSmall(before: Float64Array, after: Float64Array, unit: number): void {
    for (let i = 0; i < before.length; i++) {
      const [value, kept] = [before[i] as number, after[i] as number];
      if (value === 0) continue;
      this.nonzero++;
      if (kept === 0) this.vanished++;
      this.squares += (value / unit) ** 2;
      this.squaredErrors += ((value - kept) / unit) ** 2;
    }
  }

  /** Undefined unless a real part of the tensor is lost. */
  describeLoss(): string | undefined {
    const { vanished, nonzero, to } = this;
    if (vanished > 0 && vanished >= MOST_VANISHED * nonzero)
      return `${grouped(vanished)} of its ${grouped(nonzero)} nonzero values would become 0 in ${to}.`;
    const error = Math.sqrt(this.squaredErrors / this.squares);
    if (error > MOST_ERROR)
      return `Most of its values are so small that ${to} would change them by ${Math.round(100 * error)}%.`;
    return undefined;
  }
}
