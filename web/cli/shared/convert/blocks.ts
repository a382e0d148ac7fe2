// Encodes one tensor's values as blocks, and stops rather than lose most of them.

import { cast } from "tensorspec";
import { type BlockFormat, decodeBlocks, encodeBlocks } from "tensorspec/quant";
import type { Listed } from "../listed.js";
import type { Chunk } from "../read.js";
import { grouped } from "../words.js";
import { countingFrom, Obstacle } from "./obstacle.js";
import { blockFormatOf, type Planned, typeInFile } from "./plan.js";

export interface Order {
  readonly tensor: Listed;
  readonly format: BlockFormat;
}

export interface Encoded {
  readonly blocks: Uint8Array;
  /** How many blocks had a value other than 0, and how many of those have none now. */
  readonly filled: number;
  readonly emptied: number;
}

const MOST_EMPTIED = 0.5;

// A slice stays in the processor's cache while it is widened, encoded and checked.
const SLICE_LENGTH = 2 ** 15;
const valuesRoom = new Float32Array(SLICE_LENGTH);
const decodedRoom = new Float32Array(SLICE_LENGTH);

/** A block's scale is mostly a float16, which small values are below. */
function countEmptied(values: Float32Array, decoded: Float32Array, blockLength: number) {
  const isFilled = (floats: Float32Array, start: number) => {
    for (let i = start; i < start + blockLength; i++) if (floats[i] !== 0) return true;
    return false;
  };
  let [filled, emptied] = [0, 0];
  for (let start = 0; start < values.length; start += blockLength) {
    if (!isFilled(values, start)) continue;
    filled++;
    if (!isFilled(decoded, start)) emptied++;
  }
  return { filled, emptied };
}

export function encodeChunk({ data, dtype, start }: Chunk, format: BlockFormat): Encoded {
  const { name, blockElements, blockBytes } = format;
  const bytesFor = (count: number) => (count / blockElements) * blockBytes;
  const result = { blocks: new Uint8Array(bytesFor(data.length)), filled: 0, emptied: 0 };
  for (let first = 0; first < data.length; first += SLICE_LENGTH) {
    const slice = data.subarray(first, first + SLICE_LENGTH);
    const values = valuesRoom.subarray(0, slice.length);
    const decoded = decodedRoom.subarray(0, slice.length);
    const out = result.blocks.subarray(bytesFor(first), bytesFor(first + slice.length));
    try {
      encodeBlocks(cast(slice, "float32", { from: dtype, out: values }), name, { out });
    } catch (error) {
      throw countingFrom(start + first, error);
    }
    decodeBlocks(out, name, { out: decoded });
    const { filled, emptied } = countEmptied(values, decoded, blockElements);
    result.filled += filled;
    result.emptied += emptied;
  }
  return result;
}

/** Undefined unless the tensor has to be encoded. */
export function orderFor({ tensor, type }: Planned): Order | undefined {
  const format = blockFormatOf(type);
  return format && type !== typeInFile(tensor) ? { tensor, format } : undefined;
}

export async function* unlessEmptied(
  pieces: AsyncIterable<Encoded>,
  { tensor, format }: Order,
): AsyncGenerator<Encoded> {
  let [filled, emptied] = [0, 0];
  for await (const piece of pieces) {
    filled += piece.filled;
    emptied += piece.emptied;
    yield piece;
  }
  if (emptied === 0 || emptied < MOST_EMPTIED * filled) return;
  const loss = `${grouped(emptied)} of its ${grouped(filled)} blocks would become 0, being too small for ${format.name}.`;
  throw new Obstacle(tensor, "emptied", loss);
}
