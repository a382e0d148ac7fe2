// (code - zeroPoint) * scale, where each operator has its own places for the three.

import { gridOf } from "../blocks.js";
import { holdsFloats, lengthOf, misfit, unsure, widthOf } from "../parts.js";
import { scaledValues } from "../scaled.js";
import type { Part, Reader, Weight } from "../types.js";
import { mapped, rowsOf, transposedWeight, wholeOf } from "../values.js";
import type { Parts, Use } from "./node.js";

/** The places of a node's inputs. With no place, the scale is found by its name. */
interface Linear {
  readonly codes: number;
  readonly scale?: number;
  readonly zeroPoint: number;
  /** Its scale is the product of the weight's and of the input's, which is at place 1. */
  readonly bias?: number;
  /** Of several scales. */
  axis(use: Use): number;
}

const [first, last] = [() => 0, () => -1];

// biome-ignore format: it reads best as a table.
const LINEAR = new Map<string, Linear>([
  ["DequantizeLinear",      { codes: 0, scale: 1, zeroPoint: 2,          axis: (use) => use.integer("axis", 1) }],
  ["GatherBlockQuantized",  { codes: 0, scale: 2, zeroPoint: 3,          axis: (use) => use.integer("quantize_axis", 1) }],
  ["MatMulInteger",         { codes: 1,           zeroPoint: 3,          axis: last }],
  ["ConvInteger",           { codes: 1,           zeroPoint: 3,          axis: first }],
  ["QLinearMatMul",         { codes: 3, scale: 4, zeroPoint: 5,          axis: last }],
  ["QLinearConv",           { codes: 3, scale: 4, zeroPoint: 5, bias: 8, axis: first }],
  ["QGemm",                 { codes: 3, scale: 4, zeroPoint: 5, bias: 6, axis: (use) => 1 - use.integer("transB", 0) }],
  ["DynamicQuantizeMatMul", { codes: 1, scale: 2, zeroPoint: 3,          axis: last }],
  ["MatMulIntegerToFloat",  { codes: 1, scale: 3, zeroPoint: 5,          axis: last }],
]);

const wholeBlockOf = ({ shape }: Part): number[] => shape.map((size) => size || 1);

/** One scale serves the tensor, an index of the axis, or a run of `runLength` along it. */
function blockOf(codes: Part, scale: Part, axis: number, runLength = 0): number[] {
  const { shape } = codes;
  const along = axis < 0 ? axis + shape.length : axis;
  if (runLength > 0) {
    const block = shape.map((_, i) => (i === along ? runLength : 1));
    if (String(scale.shape) === String(gridOf(shape, block))) return block;
  } else if (lengthOf(scale.shape) === 1) return wholeBlockOf(codes);
  else if (String(scale.shape) === String(shape[along])) return wholeBlockOf(codes).with(along, 1);
  throw misfit(codes, scale);
}

function linear(codes: Part, scale: Part, zeroPoint: Part | undefined, block: number[]): Weight {
  const { shape, dtype } = codes;
  const count = zeroPoint && lengthOf(zeroPoint.shape);
  if (!holdsFloats(scale)) throw misfit(codes, scale);
  if (zeroPoint && count !== 1 && count !== lengthOf(scale.shape)) throw misfit(codes, zeroPoint);
  const across = widthOf(gridOf(shape, block));
  // These have no zero point but 0.
  const isWide = holdsFloats(codes) || dtype === "int32";
  const zeroPointsIn = async (read: Reader) => {
    const points = zeroPoint && read.floats(zeroPoint);
    return points && (count === 1 ? (await points(0, 1))[0] : rowsOf(points, across));
  };
  return {
    name: codes.name,
    shape,
    scheme: `ONNX ${dtype}`,
    parts: [codes, scale, zeroPoint],
    decode: async (read) =>
      scaledValues({
        shape,
        block,
        dtype: isWide ? "float32" : "int32",
        codes: rowsOf<Int32Array | Float32Array>(
          isWide ? read.floats(codes) : mapped(read.floats(codes), (each) => new Int32Array(each)),
          widthOf(shape),
        ),
        scales: rowsOf(read.floats(scale), across),
        zeroPoints: await zeroPointsIn(read),
      }),
  };
}

/** For the parts that no node names: "w_scale" or "w_quantized_scale", beside "w_quantized". */
function namedAfter({ name }: Part, ending: string, parts: Parts): Part | undefined {
  if (!name.endsWith("_quantized")) return undefined;
  return parts.get(name + ending) ?? parts.get(name.replace(/_quantized$/, ending));
}

function biasOf(use: Use, codes: Part, weightScale: Part): Weight {
  const inputScale = use.termAt(1, codes);
  if (!inputScale || lengthOf(inputScale.shape) !== 1)
    throw unsure(codes, "is a bias whose input has no one scale");
  const weight = linear(codes, weightScale, undefined, blockOf(codes, weightScale, -1));
  return {
    ...weight,
    parts: [codes],
    async decode(read) {
      const [factor = 1] = await wholeOf(read.floats(inputScale), inputScale);
      return mapped(await weight.decode(read), (values) => values.map((value) => value * factor));
    },
  };
}

/** Empty unless the operator is one of these, and its codes are stored. */
export function linearWeightsIn(use: Use): Weight[] {
  const { operator } = use.node;
  const places = LINEAR.get(operator);
  const codes = places && use.storedAt(places.codes);
  const scale =
    codes && (use.termAt(places.scale, codes) ?? namedAfter(codes, "_scale", use.parts));
  const isGather = operator === "GatherBlockQuantized";
  // There, a byte may hold several codes, around a zero point of its own.
  if (!scale || (isGather && codes.dtype === "uint8")) return [];
  const block = blockOf(
    codes,
    scale,
    places.axis(use),
    use.integer("block_size", isGather ? 128 : 0),
  );
  const weight = linear(codes, scale, use.termAt(places.zeroPoint, codes), block);
  const bias = places.bias && use.storedAt(places.bias);
  return bias ? [weight, biasOf(use, bias, scale)] : [weight];
}

/** As for an embedding that is gathered before it is scaled. */
export function linearByName(codes: Part, parts: Parts): Weight | undefined {
  const scale = namedAfter(codes, "_scale", parts);
  if (!scale) return undefined;
  if (codes.shape.length > 1 && lengthOf(scale.shape) > 1) throw misfit(codes, scale);
  return linear(codes, scale, namedAfter(codes, "_zero_point", parts), blockOf(codes, scale, 0));
}

/** The codes and the scale, for the input's matrix and for the state's. The zero point is next. */
const LSTM_PLACES = [
  [1, 8],
  [2, 10],
] as const;

/** It stores the transpose of LSTM's matrices, with a scale for each direction or each of its units. */
export function recurrentWeightsIn(use: Use): Weight[] {
  return LSTM_PLACES.flatMap(([ofCodes, ofScale]) => {
    const codes = use.storedAt(ofCodes);
    if (!codes) return [];
    const [scale, zeroPoint] = [use.termAt(ofScale, codes), use.termAt(ofScale + 1, codes)];
    const [directions, rows = 1, units = 1] = codes.shape;
    const isByUnit = String(scale?.shape) === `${directions},${units}`;
    if (
      !scale ||
      codes.shape.length !== 3 ||
      !(isByUnit || String(scale.shape) === `${directions}`)
    )
      throw unsure(codes, "is for an LSTM, in a layout that we don't know");
    return transposedWeight(linear(codes, scale, zeroPoint, [1, rows, isByUnit ? 1 : units]));
  });
}
