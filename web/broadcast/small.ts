// Most broadcasts are of two arrays of up to four known sizes. These cross as the parameters of
// one call, which takes less than half the time of a message.

import { ABSENT } from "../tables.generated.js";
import { shapesCore } from "../wasm/shapes.js";

const RANK = 4;

/** 1 before the first axis. Negative for anything but a known size that fits a word. */
function sizeAt(shape: readonly unknown[], axis: number): number {
  if (axis < 0) return 1;
  const size = shape[axis];
  return typeof size === "number" && (size | 0) === size ? size : ABSENT;
}

/** The engine makes a literal in half the time. */
function lastOf(sizes: Int32Array, rank: number): unknown[] {
  if (rank === 4) return [sizes[0], sizes[1], sizes[2], sizes[3]];
  if (rank === 3) return [sizes[1], sizes[2], sizes[3]];
  if (rank === 2) return [sizes[2], sizes[3]];
  return rank === 1 ? [sizes[3]] : [];
}

/** Undefined for any other shapes, and for those that conflict. */
export function broadcastSmall(x: unknown, y: unknown): number[] | undefined {
  if (!Array.isArray(x) || !Array.isArray(y)) return undefined;
  const m = x.length;
  const n = y.length;
  if (m > RANK || n > RANK) return undefined;
  // If any size is named or unknown, the first usually is.
  if (m > 0 && typeof x[0] !== "number") return undefined;
  // A getter may restart the core, so all the sizes are read first.
  const x0 = sizeAt(x, m - 4);
  const x1 = sizeAt(x, m - 3);
  const x2 = sizeAt(x, m - 2);
  const x3 = sizeAt(x, m - 1);
  const y0 = sizeAt(y, n - 4);
  const y1 = sizeAt(y, n - 3);
  const y2 = sizeAt(y, n - 2);
  const y3 = sizeAt(y, n - 1);
  if ((x0 | x1 | x2 | x3 | y0 | y1 | y2 | y3) < 0) return undefined;
  if (!shapesCore.direct().broadcastSmall(x0, x1, x2, x3, y0, y1, y2, y3)) return undefined;
  return lastOf(shapesCore.directAnswer(), Math.max(m, n)) as number[];
}
