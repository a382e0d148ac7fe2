// GPTQ and AWQ. Both store a layer as [inputs, outputs], in `qweight`, `qzeros` and `scales`.

import { alongRows, downColumns, wordsFor } from "./fields.js";
import { asInModel } from "./orientation.js";
import { holdsFloats, misfit, needsConfig, requireShape, splitName, unsure } from "./parts.js";
import { groupsIn, scaledValues } from "./scaled.js";
import type { Settings } from "./settings.js";
import type { Checkpoint, Part, Reader, Rows, Scheme, Values, Weight } from "./types.js";
import { mapped, transposed, wordsOf } from "./values.js";

interface Layer {
  readonly name: string;
  readonly codes: Part;
  readonly zeros: Part;
  readonly scales: Part;
  readonly order: Part | undefined;
}

/** For each width of code, a word with 1 in every field. */
const ONES: Record<number, number> = { 2: 0x55555555, 4: 0x11111111, 8: 0x01010101 };
const GPTQ_BITS = [2, 3, 4, 8];
/** Where in a word AWQ puts each of eight neighbours. */
const AWQ_PLACES = [0, 4, 1, 5, 2, 6, 3, 7];

const columnsOf = (read: Reader, part: Part): Rows<Int32Array> =>
  transposed(Int32Array, wordsOf(read, part), part.shape);

/** A layer may depart from the size in the settings, but then its groups are even. */
function groupSizeOf({ codes, scales }: Layer, inputs: number, { fields }: Settings): number {
  const [count = 0] = scales.shape;
  const sizes = [Number(fields.group_size ?? fields.q_group_size), inputs / count];
  const size = sizes.find((each) => Number.isInteger(each) && Math.ceil(inputs / each) === count);
  if (size && size > 0) return size;
  throw misfit(codes, scales);
}

/** Version 1 stores each zero point less one. Where fields fill a word, a zero has borrowed from the next. */
function gptqZeroPoints(
  read: Reader,
  zeros: Part,
  bits: number,
  isLessOne: boolean,
): Rows<Uint8Array> {
  const ones = isLessOne ? ONES[bits] : 0;
  const words = mapped(wordsOf(read, zeros), (stored) => stored.map((word) => word + (ones ?? 0)));
  const fields = downColumns(transposed(Int32Array, words, zeros.shape), bits);
  return ones === undefined
    ? mapped(fields, (stored) => stored.map((each) => (each + 1) % 2 ** bits))
    : fields;
}

function gptq(layer: Layer, settings: Settings): Weight {
  const { name, codes, zeros, scales, order } = layer;
  const { checkpoint_format, format, is_marlin_format, bits: statedBits } = settings.fields;
  const layout = is_marlin_format
    ? "marlin"
    : String(checkpoint_format ?? format ?? "gptq").toLowerCase();
  if (layout !== "gptq" && layout !== "gptq_v2")
    throw unsure(codes, `is in GPTQ's ${layout} layout, which we don't read`);
  const [words = 0, outputs = 0] = codes.shape;
  const bits = [Number(statedBits), ...GPTQ_BITS].find(
    (each) => GPTQ_BITS.includes(each) && wordsFor(outputs, each) === zeros.shape[1],
  );
  if (!bits) throw misfit(codes, zeros);
  const inputs = order?.shape[0] ?? Math.floor((32 * words) / bits);
  if (order && (order.shape.length !== 1 || wordsFor(inputs, bits) !== words))
    throw misfit(codes, order);
  const groupSize = groupSizeOf(layer, inputs, settings);
  requireShape(codes, scales, [zeros.shape[0] ?? 0, outputs]);
  const shape = [outputs, inputs];
  return {
    name,
    shape,
    scheme: `GPTQ int${bits}`,
    parts: [codes, zeros, scales, order],
    decode: async (read) =>
      scaledValues({
        shape,
        dtype: "uint8",
        block: [1, groupSize],
        codes: alongRows(columnsOf(read, codes), bits, inputs),
        scales: transposed(Float32Array, read.floats(scales), scales.shape),
        zeroPoints: gptqZeroPoints(read, zeros, bits, layout === "gptq"),
        groups: await groupsIn(read, order, groupSize),
      }),
  };
}

function awq(layer: Layer, settings: Settings): Weight {
  const { name, codes, zeros, scales } = layer;
  const { version, checkpoint_format, format } = settings.fields;
  const layout = String(checkpoint_format ?? version ?? format ?? "gemm").toLowerCase();
  if (layout !== "gemm") throw unsure(codes, `is in AWQ's ${layout} layout, which we don't read`);
  const [inputs = 0, words = 0] = codes.shape;
  requireShape(codes, zeros, [zeros.shape[0] ?? 0, words]);
  requireShape(codes, scales, [zeros.shape[0] ?? 0, 8 * words]);
  const shape = [8 * words, inputs];
  const groupSize = groupSizeOf(layer, inputs, settings);
  if (inputs % groupSize !== 0) throw misfit(codes, scales);
  const placeOf = (row: number) => row - (row % 8) + (AWQ_PLACES[row % 8] as number);
  return {
    name,
    shape,
    scheme: "AWQ int4",
    parts: [codes, zeros, scales],
    decode: (read) =>
      scaledValues({
        shape,
        dtype: "uint8",
        block: [1, groupSize],
        codes: downColumns(columnsOf(read, codes), 4, placeOf),
        scales: transposed(Float32Array, read.floats(scales), scales.shape),
        zeroPoints: downColumns(columnsOf(read, zeros), 4, placeOf),
      }),
  };
}

function layerOf(codes: Part, { parts }: Checkpoint): Layer | undefined {
  const [module, last] = splitName(codes.name);
  const [zeros, scales] = [parts.get(`${module}qzeros`), parts.get(`${module}scales`)];
  if (last !== "qweight" || !zeros || !scales) return undefined;
  const odd = [codes, zeros].find(({ dtype, shape }) => dtype !== "int32" || shape.length !== 2);
  if (odd || !holdsFloats(scales)) throw misfit(codes, odd ?? scales);
  return { name: `${module}weight`, codes, zeros, scales, order: parts.get(`${module}g_idx`) };
}

/**
 * In models such as Falcon, AWQ scales up the columns of an MLP's second layer, and has the activation
 * before it divide by as much. The unquantized model's activation does not.
 */
function withActivationUndone(weight: Weight, { parts }: Checkpoint): Weight {
  const [mlp] = splitName(splitName(weight.name)[0].slice(0, -1));
  const divisors = parts.get(`${mlp}act.scales`) ?? parts.get(`${mlp}gelu_impl.scales`);
  const [outputs, inputs = 0] = weight.shape;
  if (!divisors || String(divisors.shape) !== String(inputs) || inputs === outputs) return weight;
  async function decode(read: Reader): Promise<Values<Float32Array>> {
    const values = await weight.decode(read);
    const by = await read.floats(divisors as Part)(0, inputs);
    return async (start, length) =>
      (await values(start, length)).map((value, i) => value / (by[(start + i) % inputs] as number));
  }
  return { ...weight, parts: [...weight.parts, divisors], decode };
}

export const gptqOrAwq: Scheme = (codes, checkpoint) => {
  const layer = layerOf(codes, checkpoint);
  if (!layer) return undefined;
  const { settings } = checkpoint;
  if (settings.method === "gptq") return asInModel(gptq(layer, settings), settings);
  // GPTQ packs the inputs, so it keeps a column for each output.
  const packsOutputs = codes.shape[1] !== layer.scales.shape[1];
  if (settings.method === "awq" || packsOutputs)
    return asInModel(withActivationUndone(awq(layer, settings), checkpoint), settings);
  throw needsConfig(codes, "whether it is version 1 or 2 of GPTQ's format");
};
