// Reads a tensor piece by piece.

import type { Tensor } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { elementsOf, type Listed, nameInFileOf } from "./listed.js";

export type Chunk = Tensor & { start: number };

/** Takes how much more of the total is done. */
export type Advance = (amount: number) => void;

const PIECE_BYTES = 2 ** 22;

/** With `reuse`, each lasts only until the next is asked for. */
export async function* chunksOf(
  file: TensorFile,
  tensor: Listed,
  advance?: Advance,
  reuse = false,
): AsyncGenerator<Chunk> {
  for await (const chunk of file.chunks(nameInFileOf(tensor), { reuse })) {
    advance?.(chunk.shape[0] ?? 0);
    yield { ...chunk, dtype: tensor.dtype ?? chunk.dtype } as typeof chunk;
  }
}

/** A tensor's blocks as they are stored, some rows at a time. */
export async function* storedBlocksOf(
  file: TensorFile,
  tensor: Listed,
  advance: Advance,
): AsyncGenerator<{ blocks: Uint8Array }> {
  const [count = 0] = tensor.shape;
  const isVector = tensor.shape.length === 1;
  const step = isVector ? count : Math.ceil((count * PIECE_BYTES) / tensor.byteLength);
  for (let first = 0; first < count; first += step) {
    const rows = [first, Math.min(first + step, count)] as const;
    const blocks = await file.readBytes(nameInFileOf(tensor), isVector ? {} : { rows });
    advance(((rows[1] - first) * elementsOf(tensor)) / count);
    yield { blocks };
  }
}
