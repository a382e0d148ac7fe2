// bitsandbytes: NF4 and FP4, whose scales may be quantized in turn, and int8.

import { isCounts } from "../base/arguments.js";
import { resolveDType } from "../dtype/dtype.js";
import { jsonIn } from "./json.js";
import { asInModel } from "./orientation.js";
import {
  holdsFloats,
  lengthOf,
  misfit,
  requireShape,
  splitName,
  unsure,
  widthOf,
} from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Part, Reader, Scheme, Values } from "./types.js";
import { mapped, reusing, rowsOf, wholeOf } from "./values.js";

const BLOCK_SIZES = [32, 64, 128, 256, 512, 1024, 2048, 4096];

/** Codes that pick from `levels`, in one long row that is cut into blocks. */
interface Blockwise {
  readonly codes: Part;
  readonly bits: 4 | 8;
  readonly length: number;
  readonly levels: Part;
  readonly blockSize: number;
}

/** The first of two codes is in the high bits. */
function lookUp(
  bytes: Uint8Array,
  bits: number,
  levels: Float32Array,
  out: Float32Array,
): Float32Array {
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] as number;
    if (bits === 8) out[i] = levels[byte] as number;
    else {
      out[2 * i] = levels[byte >> 4] as number;
      out[2 * i + 1] = levels[byte & 15] as number;
    }
  }
  return out;
}

async function blockwise(
  read: Reader,
  { codes, bits, length, levels, blockSize }: Blockwise,
  scales: Values<Float32Array>,
): Promise<Values<Float32Array>> {
  const table = await wholeOf(read.floats(levels), levels);
  const bytes = read.bytes(codes);
  const room = reusing(Float32Array);
  const [blockBytes, byteLength] = [(blockSize * bits) / 8, Math.ceil((length * bits) / 8)];
  return scaledValues({
    shape: [Math.ceil(length / blockSize), blockSize],
    dtype: "float32",
    block: [1, blockSize],
    async codes(first, count) {
      const start = first * blockBytes;
      const stored = await bytes(start, Math.min(count * blockBytes, byteLength - start));
      return lookUp(stored, bits, table, room(count * blockSize));
    },
    scales,
  });
}

export const bitsAndBytes4: Scheme = async (codes, { parts, settings, read }) => {
  const { name, dtype } = codes;
  const partOf = (suffix: string) => parts.get(`${name}.${suffix}`);
  const state = partOf("quant_state.bitsandbytes__nf4") ?? partOf("quant_state.bitsandbytes__fp4");
  if (!state || !dtype) return undefined;
  const { shape, blocksize, nested_blocksize, nested_offset } = await jsonIn(read, state);
  const required = (suffix: string, length: number) => {
    const part = partOf(suffix);
    if (!part) throw unsure(codes, `has separate scales, but ${name}.${suffix} is missing`);
    requireShape(codes, part, [length]);
    return part;
  };
  const blocksOf = (codes: Part, bits: 4 | 8, length: number, size: unknown, prefix: string) => {
    const blockSize = BLOCK_SIZES.find((each) => each === size);
    if (!blockSize) throw misfit(codes, state);
    const levels = required(`${prefix}quant_map`, 2 ** bits);
    const scales = required(`${prefix}absmax`, Math.ceil(length / blockSize));
    return { codes, bits, length, levels, blockSize, scales };
  };

  // The packed bytes may be stored as any dtype, floats too.
  const byteLength = lengthOf(codes.shape) * resolveDType(dtype).size;
  if (!isCounts(shape) || Math.ceil(lengthOf(shape) / 2) !== byteLength) throw misfit(codes, state);
  const own = blocksOf(codes, 4, lengthOf(shape), blocksize, "");
  const nested =
    own.scales.dtype === "uint8"
      ? blocksOf(own.scales, 8, lengthOf(own.scales.shape), nested_blocksize, "nested_")
      : undefined;
  if (nested && typeof nested_offset !== "number") throw misfit(codes, state);
  const offset = Math.fround(Number(nested_offset));

  async function decode(read: Reader): Promise<Values<Float32Array>> {
    if (!nested) return blockwise(read, own, read.floats(own.scales));
    const centred = await blockwise(read, nested, read.floats(nested.scales));
    return blockwise(
      read,
      own,
      mapped(centred, (scales) => scales.map((each) => each + offset)),
    );
  }

  const scheme = `bitsandbytes ${state.name.slice(-3).toUpperCase()}`;
  const used = [codes, state, own.levels, own.scales, nested?.levels, nested?.scales];
  return asInModel({ name, shape, scheme, parts: used, decode }, settings);
};

export const bitsAndBytes8: Scheme = async (codes, { parts, settings, read }) => {
  const { name, dtype, shape } = codes;
  const [module, last] = splitName(name);
  const [scales, layout] = [parts.get(`${module}SCB`), parts.get(`${module}weight_format`)];
  if (last !== "weight" || dtype !== "int8" || !scales) return undefined;
  if (!holdsFloats(scales) || shape.length !== 2) throw misfit(codes, scales);
  requireShape(codes, scales, shape.slice(0, 1));
  if (
    layout &&
    (lengthOf(layout.shape) !== 1 || (await wholeOf(read.floats(layout), layout))[0] !== 0)
  )
    throw unsure(codes, "is in a GPU's own layout of bitsandbytes' int8, which we don't read");
  const width = widthOf(shape);
  const decode = (read: Reader) =>
    scaledValues({
      shape,
      dtype,
      block: [1, width || 1],
      codes: rowsOf(read.bytes(codes), width),
      scales: mapped(read.floats(scales), (peaks) => peaks.map((peak) => peak / 127)),
    });
  const scheme = "bitsandbytes int8";
  return asInModel({ name, shape, scheme, parts: [codes, scales, layout], decode }, settings);
};
