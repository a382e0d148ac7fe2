// Which codes share a scale. A block has a size for each of the weight's axes.

import { lengthOf, misfit, needsConfig } from "./parts.js";
import type { Part } from "./types.js";

type Sizes = readonly number[];

export const gridOf = (shape: Sizes, block: Sizes): number[] =>
  shape.map((size, axis) => Math.ceil(size / (block[axis] as number)));

/** A block such as [128, 128], for a weight that may have more axes before those. */
export const fromTheRight = (shape: Sizes, block: Sizes): number[] =>
  shape.map((_, axis) => block[axis - shape.length + block.length] ?? 1);

/** One scale for the tensor, or for each index of some axes. A vector goes with the first axis. */
export function wholeAxes(shape: Sizes, scales: Sizes): number[] | undefined {
  if (lengthOf(scales) === 1) return shape.map((size) => size || 1);
  if (scales.length > shape.length) return undefined;
  // Rows and columns of stacked square matrices can't be told apart.
  if (scales.length === 2 && shape.length === 3 && shape[1] === shape[2]) return undefined;
  const counts = shape.map((_, axis) => scales[axis] ?? 1);
  if (counts.some((count, axis) => count !== 1 && count !== shape[axis])) return undefined;
  return shape.map((size, axis) => (counts[axis] === 1 ? size || 1 : 1));
}

/**
 * The block that gives so many scales. A last block may be partial, so their count alone allows many
 * sizes. If none are `stated`, the block must be the only one that is even or made of powers of two.
 */
export function blockFor(
  codes: Part,
  shape: Sizes,
  scale: Part,
  stated: readonly Sizes[],
): number[] {
  const whole = wholeAxes(shape, scale.shape);
  if (whole) return whole;
  const fits = (block: Sizes) => String(gridOf(shape, block)) === String(scale.shape);
  const even = shape.map((size, axis) => size / (scale.shape[axis] ?? Number.NaN));
  const round = even.map((size, axis) =>
    scale.shape[axis] === 1 ? size : 2 ** Math.ceil(Math.log2(size)),
  );
  const candidates =
    stated.length > 0 ? stated.map((each) => fromTheRight(shape, each)) : [even, round];
  const fitting = candidates.filter((block) => block.every(Number.isInteger) && fits(block));
  const [block] = fitting;
  if (!block) throw misfit(codes, scale);
  if (fitting.every((other) => String(other) === String(block))) return block;
  if (stated.length > 0 && fitting.some((each) => String(each) === String(even))) return even;
  throw needsConfig(codes, "how large their blocks are");
}

/** ComfyUI pads its scales to tiles of this size, and stores each tile in an order of its own. */
export const mayBeTiled = ({ shape: [rows = 0, columns = 0] }: Part): boolean =>
  rows % 128 === 0 && columns % 4 === 0;
