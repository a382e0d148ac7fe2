// The packed formats of compressed-tensors. Its FP8 and int8 are in eight-bits.ts.

import { isCounts } from "../base/arguments.js";
import { blockFor, gridOf } from "./blocks.js";
import { alongRows, downColumns, wordsFor } from "./fields.js";
import { mxfp4, nvfp4 } from "./float4.js";
import { holdsFloats, misfit, needsConfig, requireShape, widthOf, withWidth } from "./parts.js";
import { groupsIn, scaledValues } from "./scaled.js";
import { blocksIn, type Settings, weightSchemesIn } from "./settings.js";
import type { Checkpoint, Part, Reader, Scheme, Weight } from "./types.js";
import { mapped, rowsOf, wholeOf, wordsOf } from "./values.js";

const WIDTHS = [1, 2, 3, 4, 5, 6, 7, 8];

/** Layers may differ, so the count of words decides, and the settings only settle a tie. */
function bitsOf(codes: Part, width: number, settings: Settings): number {
  const fitting = WIDTHS.filter((bits) => wordsFor(width, bits) === widthOf(codes.shape));
  const stated = weightSchemesIn(settings).map(({ num_bits }) => num_bits);
  const [bits, ...others] =
    fitting.length > 1 ? fitting.filter((each) => stated.includes(each)) : fitting;
  if (bits && others.length === 0) return bits;
  throw needsConfig(codes, `how its ${widthOf(codes.shape)} words hold ${width} weights`);
}

/** Codes and zero points are both packed with half their range added, so they are unsigned. */
function zeroPointsOf(codes: Part, points: Part | undefined, grid: number[], bits: number) {
  const middle = 2 ** (bits - 1);
  const [height = 1, across = 1] = grid.slice(-2);
  if (!points) return () => middle;
  if (points.dtype !== "int32") {
    if (String(points.shape) !== String(grid) && !grid.every((count) => count === 1))
      throw misfit(codes, points);
    return (read: Reader) =>
      mapped(rowsOf(read.floats(points), across), (signed) => signed.map((each) => each + middle));
  }
  const words = wordsFor(height, bits);
  requireShape(codes, points, grid.with(-2, words));
  // Each matrix of a stack starts on a word of its own.
  const placeOf = (row: number) => (Math.floor(row / height) * 32 * words) / bits + (row % height);
  return (read: Reader) => downColumns(rowsOf(wordsOf(read, points), across), bits, placeOf);
}

async function integers(
  name: string,
  [codes, scale, sizes]: [Part, Part, Part],
  { parts, settings, read }: Checkpoint,
): Promise<Weight> {
  requireShape(codes, sizes, [Math.max(codes.shape.length, 2)]);
  const shape = Array.from(await wholeOf(read.floats(sizes), sizes));
  const width = widthOf(shape);
  if (!isCounts(shape) || String(withWidth(codes.shape, width)) !== String(shape))
    throw misfit(codes, sizes);
  if (!holdsFloats(scale)) throw misfit(codes, scale);
  const bits = bitsOf(codes, width, settings);
  const block = blockFor(codes, shape, scale, blocksIn(settings));
  const grid = gridOf(shape, block);
  const [points, order] = [parts.get(`${name}_zero_point`), parts.get(`${name}_g_idx`)];
  const readZeroPoints = zeroPointsOf(codes, points, grid, bits);
  if (order) requireShape(codes, order, [width]);
  return {
    name,
    shape,
    scheme: `compressed-tensors int${bits}`,
    parts: [codes, scale, sizes, points, order],
    decode: async (read) =>
      scaledValues({
        shape,
        dtype: "uint8",
        block,
        codes: alongRows(rowsOf(wordsOf(read, codes), widthOf(codes.shape)), bits, width),
        scales: rowsOf(read.floats(scale), widthOf(grid)),
        zeroPoints: readZeroPoints(read),
        groups: await groupsIn(read, order, widthOf(block)),
      }),
  };
}

export const compressedTensors: Scheme = (codes, checkpoint) => {
  if (!codes.name.endsWith("_packed")) return undefined;
  const name = codes.name.slice(0, -"_packed".length);
  const [scale, outer, sizes] = ["_scale", "_global_scale", "_shape"].map((suffix) =>
    checkpoint.parts.get(name + suffix),
  );
  if (!scale) return undefined;
  if (codes.dtype === "int32") return sizes && integers(name, [codes, scale, sizes], checkpoint);
  if (codes.dtype !== "uint8") return undefined;
  return outer
    ? nvfp4(name, [codes, scale, outer], (each, divisor) => each / divisor)
    : mxfp4(name, codes, scale);
};
