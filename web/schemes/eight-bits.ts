// A code in each byte, and scales by tensor, channel or block: FP8, MXFP8 and plain int8.

import { blockFor, gridOf, mayBeTiled } from "./blocks.js";
import { holdsFloats, misfit, needsConfig, requireShape, splitName, widthOf } from "./parts.js";
import { scaledValues } from "./scaled.js";
import { blocksIn } from "./settings.js";
import type { Checkpoint, Part, Scheme } from "./types.js";
import { rowsOf, scalesOf } from "./values.js";

// Each multiplies the codes, "_scale_inv" too.
const SUFFIXES = ["_scale_inv", "_scale", "_weight_scale"];
// ComfyUI's, Mistral's, TensorRT-LLM's and DeepSeek's names for the scale of a module's `weight`.
const NEIGHBOURS = ["scale_weight", "qscale_weight", "weights_scaling_factor", "scale"];
// Elsewhere, an int8 may hold two codes, or lie in a kernel's own order.
const PLAIN_INT8_METHODS = ["compressed-tensors", "modelopt"];

function scaleFor({ name, dtype, shape }: Part, { parts }: Checkpoint): Part | undefined {
  if (dtype === "int8") return parts.get(`${name}_scale`);
  if (!dtype?.startsWith("float8_") || dtype === "float8_e8m0fnu") return undefined;
  const [module, last] = splitName(name);
  const neighbours = last === "weight" ? NEIGHBOURS.map((each) => module + each) : [];
  const scale = [...SUFFIXES.map((suffix) => name + suffix), ...neighbours]
    .map((each) => parts.get(each))
    .find(Boolean);
  // ModelOpt follows each of a matrix's counts of blocks with an axis of 1.
  const [down = 0, one, across = 0, two] = scale?.shape ?? [];
  const isSpaced = shape.length === 2 && scale?.shape.length === 4 && one === 1 && two === 1;
  return isSpaced ? { ...scale, shape: [down, across] } : scale;
}

export const eightBits: Scheme = (codes, checkpoint) => {
  const scale = scaleFor(codes, checkpoint);
  const { name, dtype, shape } = codes;
  if (!scale || !dtype) return undefined;
  const { parts, settings } = checkpoint;
  const isMicroscaled = scale.dtype === "uint8" || scale.dtype === "float8_e8m0fnu";
  if (!isMicroscaled && !holdsFloats(scale)) throw misfit(codes, scale);
  if (dtype === "int8" && !PLAIN_INT8_METHODS.includes(settings.method ?? ""))
    throw needsConfig(codes, "that each of its bytes is one weight");
  if (isMicroscaled && !settings.method && scale.shape.length === 2 && mayBeTiled(scale))
    throw needsConfig(codes, "whether they are in rows, or in ComfyUI's tiles");
  const block = blockFor(codes, shape, scale, blocksIn(settings));
  const across = widthOf(gridOf(shape, block));
  const zeroPoint = parts.get(`${name}_zero_point`);
  if (zeroPoint) requireShape(codes, zeroPoint, scale.shape);
  return {
    name,
    shape,
    scheme: dtype === "int8" ? "int8" : isMicroscaled ? "MXFP8" : "FP8",
    parts: [codes, scale, zeroPoint],
    decode: (read) =>
      scaledValues({
        shape,
        dtype,
        block,
        codes: rowsOf(read.bytes(codes), widthOf(shape)),
        scales: rowsOf(scalesOf(read, scale, "float8_e8m0fnu"), across),
        zeroPoints: zeroPoint && rowsOf(read.floats(zeroPoint), across),
      }),
  };
};
