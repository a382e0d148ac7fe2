// MLX packs a module's `weight` into uint32s, beside its `scales` and perhaps its `biases`.

import { fieldsOf } from "../base/arguments.js";
import type { DTypeName } from "../dtype/types.js";
import { fromTheRight } from "./blocks.js";
import { alongRows } from "./fields.js";
import {
  holdsFloats,
  misfit,
  needsConfig,
  requireShape,
  splitName,
  widthOf,
  withWidth,
} from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Checkpoint, Part, Scheme } from "./types.js";
import { rowsOf, scalesOf, wordsOf } from "./values.js";

interface Mode {
  readonly name: string;
  readonly bits: number;
  readonly dtype: DTypeName;
  /** What scales that are stored as bytes hold. */
  readonly scale: DTypeName;
}

/** By the bits that a group takes, which tell them apart. */
const FLOAT_MODES: Record<number, Mode> = {
  64: { name: "NVFP4", bits: 4, dtype: "float4_e2m1fn", scale: "float8_e4m3fn" },
  128: { name: "MXFP4", bits: 4, dtype: "float4_e2m1fn", scale: "float8_e8m0fnu" },
  256: { name: "MXFP8", bits: 8, dtype: "float8_e4m3fn", scale: "float8_e8m0fnu" },
};
const AFFINE_BITS = [2, 3, 4, 5, 6, 8];

/** The shapes fit 64 codes of 4 bits as well as 32 of 8, so only the settings can tell. */
function affineMode(codes: Part, groupBits: number, { parts, settings }: Checkpoint): Mode {
  const { method, fields } = settings;
  const bitsIn = (stated: unknown) => {
    const { bits, group_size } = { ...fields, ...fieldsOf(stated) };
    return AFFINE_BITS.find((each) => each === bits && each * Number(group_size) === groupBits);
  };
  const own = fields[splitName(codes.name)[0].slice(0, -1)];
  const bits = bitsIn(own);
  // Some models rename their modules on loading, so settings under another name may be this one's.
  const hasRival = () =>
    Object.entries(fields).some(
      ([path, stated]) => !parts.has(`${path}.weight`) && (bitsIn(stated) ?? bits) !== bits,
    );
  if (method !== "mlx" || !bits || (!own && hasRival()))
    throw needsConfig(codes, "how many bits MLX gave each of its weights");
  return { name: `int${bits}`, bits, dtype: "uint8", scale: "float32" };
}

export const mlx: Scheme = (codes, checkpoint) => {
  const [module, last] = splitName(codes.name);
  const [scales, biases] = ["scales", "biases"].map((each) => checkpoint.parts.get(module + each));
  if (last !== "weight" || codes.dtype !== "uint32" || !scales) return undefined;
  const [words, across] = [widthOf(codes.shape), widthOf(scales.shape)];
  const groupBits = (32 * words) / across;
  const isAffine = biases && holdsFloats(scales) && holdsFloats(biases);
  const floatMode = !biases && scales.dtype === "uint8" ? FLOAT_MODES[groupBits] : undefined;
  const mode = isAffine ? affineMode(codes, groupBits, checkpoint) : floatMode;
  if (!mode) throw misfit(codes, scales);
  for (const terms of [scales, biases ?? scales])
    requireShape(codes, terms, withWidth(codes.shape, across));
  const shape = withWidth(codes.shape, (32 * words) / mode.bits);
  return {
    name: codes.name,
    shape,
    scheme: `MLX ${mode.name}`,
    parts: [codes, scales, biases],
    decode: (read) =>
      scaledValues({
        shape,
        dtype: mode.dtype,
        block: fromTheRight(shape, [groupBits / mode.bits]),
        codes: alongRows(rowsOf(wordsOf(read, codes), words), mode.bits, widthOf(shape)),
        scales: rowsOf(scalesOf(read, scales, mode.scale), across),
        biases: biases && rowsOf(read.floats(biases), across),
      }),
  };
};
