// MXFP4 and NVFP4: two float4s to a byte, with a scale for each 32 or each 16 of them.

import { fromTheRight, mayBeTiled } from "./blocks.js";
import { downColumns, nibblesOf } from "./fields.js";
import { lengthOf, misfit, needsConfig, requireShape, widthOf, withWidth } from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Part, Reader, Scheme, Values, Weight } from "./types.js";
import { mapped, rowsOf, scalesOf, transposed, wholeOf, wordsOf } from "./values.js";

const dtype = "float4_e2m1fn";
const MX_GROUP = 32;
const NV_GROUP = 16;

/** `shape` is the weight's. Its codes may be stored in another. */
function byRows(
  name: string,
  shape: readonly number[],
  [codes, scale, outer]: [codes: Part, scale: Part, outer?: Part],
  readScales: (read: Reader) => Values<Float32Array> | Promise<Values<Float32Array>>,
): Weight {
  const group = outer ? NV_GROUP : MX_GROUP;
  const across = widthOf(shape) / group;
  requireShape(codes, scale, withWidth(shape, across));
  return {
    name,
    shape,
    scheme: outer ? "NVFP4" : "MXFP4",
    parts: [codes, scale, outer],
    decode: async (read) =>
      scaledValues({
        shape,
        dtype,
        block: fromTheRight(shape, [group]),
        codes: nibblesOf(read, { ...codes, shape: withWidth(shape, widthOf(shape) / 2) }),
        scales: rowsOf(await readScales(read), across),
      }),
  };
}

const unpackedShape = ({ shape }: Part) => withWidth(shape, 2 * widthOf(shape));

export function mxfp4(
  name: string,
  codes: Part,
  scale: Part,
  shape = unpackedShape(codes),
): Weight {
  if (scale.dtype !== "uint8" && scale.dtype !== "float8_e8m0fnu") throw misfit(codes, scale);
  return byRows(name, shape, [codes, scale], (read) => scalesOf(read, scale, "float8_e8m0fnu"));
}

/** The scales have one more scale, `outer`, which libraries apply in their own ways. */
export function nvfp4(
  name: string,
  [codes, scale, outer]: [codes: Part, scale: Part, outer: Part],
  combine: (scale: number, outer: number) => number,
): Weight {
  if (scale.dtype !== "float8_e4m3fn") throw misfit(codes, scale);
  if (lengthOf(outer.shape) !== 1) throw misfit(codes, outer);
  return byRows(name, unpackedShape(codes), [codes, scale, outer], async (read) => {
    const [factor = 1] = await wholeOf(read.floats(outer), outer);
    return mapped(read.floats(scale), (scales) => scales.map((each) => combine(each, factor)));
  });
}

export const modelOpt: Scheme = (codes, { parts, settings: { method } }) => {
  const [scale, outer] = [parts.get(`${codes.name}_scale`), parts.get(`${codes.name}_scale_2`)];
  if (codes.dtype !== "uint8" || !scale) return undefined;
  if (!outer) return method === "modelopt" ? mxfp4(codes.name, codes, scale) : undefined;
  if (method !== "modelopt" && mayBeTiled(scale))
    throw needsConfig(codes, "whether it is ModelOpt's NVFP4 or ComfyUI's, whose order differs");
  return nvfp4(codes.name, [codes, scale, outer], (each, factor) => each * factor);
};

/** gpt-oss stores a row as [blocks, 16 bytes]. */
export const gptOss: Scheme = (codes, { parts }) => {
  const [, name = "", joint] = /^(.*)([._])blocks$/s.exec(codes.name) ?? [];
  const scale = joint && parts.get(`${name}${joint}scales`);
  if (codes.dtype !== "uint8" || !scale) return undefined;
  if (2 * widthOf(codes.shape) !== MX_GROUP) throw misfit(codes, scale);
  requireShape(codes, scale, codes.shape.slice(0, -1));
  const weight = mxfp4(name, codes, scale, withWidth(scale.shape, MX_GROUP * widthOf(scale.shape)));
  if (joint === "." || weight.shape.length !== 3) return weight;

  // With the names of transformers, each expert's unquantized matrix is the transpose.
  const [experts = 0, height = 0, width = 0] = weight.shape;
  const shape = [experts, width, height];
  const decode = (read: Reader) =>
    scaledValues({
      shape,
      dtype,
      block: [1, MX_GROUP, 1],
      codes: downColumns(transposed(Int32Array, wordsOf(read, codes), [height, width / 8]), 4),
      scales: transposed(Float32Array, scalesOf(read, scale, "float8_e8m0fnu"), scale.shape),
    });
  return { ...weight, shape, decode };
};
