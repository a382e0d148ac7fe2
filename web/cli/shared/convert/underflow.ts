// What a tensor loses to a dtype that can't hold its smallest values.

import { castTensor, type DTypeName, finfo, type Tensor } from "tensorspec";
import { grouped } from "../words.js";
import { roomFor } from "./rooms.js";

// Dead channels make up to 43% of a layer of ResNet-50, and are all but zero already.
const MOST_VANISHED = 0.5;
// Ordinary rounding costs bfloat16 0.4% at the most.
const MOST_ERROR = 0.01;

const SLICE_LENGTH = 2 ** 13;
const BITS_AFTER_SIGN = 15;

/** Where a result has none of so many bits after its sign. Plain zeros are only counted. */
function findSmall(given: Tensor["data"], result: Tensor["data"], bits: number) {
  const halves = new Uint16Array(result.buffer, result.byteOffset, result.byteLength >> 1);
  const stride = result.BYTES_PER_ELEMENT >> 1;
  const mask = (2 ** bits - 1) << (BITS_AFTER_SIGN - bits);
  const places: number[] = [];
  let zeros = 0;
  // The exponent is in a value's last half.
  for (let place = 0, at = stride - 1; at < halves.length; place++, at += stride) {
    if (((halves[at] as number) & mask) !== 0) continue;
    if (given[place] === 0) zeros++;
    else places.push(place);
  }
  return { places, zeros };
}

/** Node searches a Buffer far faster than any loop does. */
const NodeBuffer = (
  globalThis as {
    Buffer?: { from(buffer: ArrayBufferLike, start: number, length: number): Uint8Array };
  }
).Buffer;

/** A byte for each value, which is 0 if it is. */
function nonzeroFlags(tensor: Tensor): Uint8Array {
  const { data } = castTensor(tensor, "bool", {
    out: roomFor("flags", "bool", tensor.data.length),
  });
  return NodeBuffer?.from(data.buffer, data.byteOffset, data.length) ?? data;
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
    const flags = nonzeroFlags(result);
    for (let start = 0; start < source.data.length; start += SLICE_LENGTH) {
      const given = source.data.subarray(start, start + SLICE_LENGTH);
      const kept = result.data.subarray(start, start + SLICE_LENGTH);
      // Most tensors soon have so many normal values that only those that became 0 can matter.
      const mostError = smallestSubnormal / smallestNormal / 2;
      const mayBlur = this.length * mostError ** 2 > MOST_ERROR ** 2 * this.squares;
      const { places, zeros } =
        mayBlur || flags.subarray(start, start + SLICE_LENGTH).includes(0)
          ? findSmall(given, kept, mayBlur ? exponentBits : BITS_AFTER_SIGN)
          : { places: [], zeros: 0 };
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
