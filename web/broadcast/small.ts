// The quick way through broadcastShapes. src/bindings/broadcast_hot.cpp is the other half.

import { MAX_RANK } from "../tables.generated.js";
import { core } from "../wasm/root.js";

let sizes = new Int32Array(0);
let fold: (rank: number, nextRank: number) => number;

/** On first use, and whenever the module's memory has grown. */
function attach(): void {
  const module = core();
  sizes = new Int32Array(module.HEAPU8.buffer as ArrayBuffer, module._small_sizes(), 2 * MAX_RANK);
  fold = module._broadcast_small;
}

/** Gives the rank; or -1, unless the shape is a plain array of sizes under 2^31. */
function write(shape: unknown, cells: Int32Array, start: number): number {
  if (!Array.isArray(shape) || shape.length > MAX_RANK) return -1;
  const rank = shape.length;
  for (let depth = 0; depth < rank; depth++) {
    const size = shape[rank - 1 - depth];
    if (typeof size !== "number" || (size & 0x7fffffff) !== size) return -1;
    cells[start + depth] = size;
  }
  return rank;
}

/** Undefined for any other shapes, and for a conflict, which the general path then explains. */
export function broadcastSmall(x: unknown, y: unknown): number[] | undefined {
  if (sizes[0] === undefined) attach();
  const cells = sizes;
  const rankX = write(x, cells, 0);
  const rankY = write(y, cells, MAX_RANK);
  const rank = rankX < 0 || rankY < 0 ? -1 : fold(rankX, rankY);
  if (rank < 0) return undefined;
  const result = new Array<number>(rank);
  for (let axis = 0; axis < rank; axis++) result[axis] = cells[rank - 1 - axis] as number;
  return result;
}
