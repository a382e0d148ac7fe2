// MatMulNBits stores the transpose of MatMul's weight, with each row's codes in padded blocks.

import { alongRows } from "../fields.js";
import { holdsFloats, lengthOf, misfit, unsure } from "../parts.js";
import { scaledValues } from "../scaled.js";
import type { Part, Reader, Weight } from "../types.js";
import { rowsOf, transposedWeight } from "../values.js";
import type { Use } from "./node.js";

export function matMulNBits(use: Use, codes: Part): Weight {
  const [width, rows] = [use.integer("K", 0), use.integer("N", 0)];
  const [blockSize, bits] = [use.integer("block_size", 0), use.integer("bits", 4)];
  const [scale, zeroPoint, order] = [2, 3, 4].map((place) => use.termAt(place, codes));
  const blocks = Math.ceil(width / blockSize);
  const rowBytes = (blocks * blockSize * bits) / 8;
  const isKnown =
    [2, 4, 8].includes(bits) && blockSize > 0 && blockSize % 8 === 0 && codes.dtype === "uint8";
  if (!scale || order || !isKnown || width < 1 || lengthOf(codes.shape) !== rows * rowBytes)
    throw unsure(codes, "is for MatMulNBits, in a layout that we don't know");
  if (!holdsFloats(scale) || lengthOf(scale.shape) !== rows * blocks) throw misfit(codes, scale);
  const isPacked = zeroPoint?.dtype === "uint8";
  const pointsAcross = isPacked ? Math.ceil((blocks * bits) / 8) : blocks;
  if (zeroPoint && lengthOf(zeroPoint.shape) !== rows * pointsAcross)
    throw misfit(codes, zeroPoint);
  const zeroPointsIn = (read: Reader) => {
    if (!zeroPoint) return 2 ** (bits - 1);
    return isPacked
      ? alongRows(rowsOf(read.bytes(zeroPoint), pointsAcross), bits, blocks)
      : rowsOf(read.floats(zeroPoint), blocks);
  };
  return transposedWeight({
    name: codes.name,
    shape: [rows, width],
    scheme: `MatMulNBits int${bits}`,
    parts: [codes, scale, zeroPoint],
    decode: (read) =>
      scaledValues({
        // Only this way takes zero points that are not whole numbers.
        groups:
          zeroPoint && !isPacked
            ? Int32Array.from({ length: width }, (_, i) => i / blockSize)
            : undefined,
        shape: [rows, width],
        block: [1, blockSize],
        dtype: "uint8",
        codes: alongRows(rowsOf(read.bytes(codes), rowBytes), bits, width),
        scales: rowsOf(read.floats(scale), blocks),
        zeroPoints: zeroPointsIn(read),
      }),
  });
}
