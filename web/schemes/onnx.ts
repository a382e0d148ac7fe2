// In ONNX, the nodes that take an initializer say whether it is codes, and what its scales are.

import { gridOf, wholeAxes } from "./blocks.js";
import { alongRows } from "./fields.js";
import { holdsFloats, lengthOf, mayBeCodes, misfit, unsure, widthOf } from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Part, Reader, Weight } from "./types.js";
import { mapped, rowsOf, transposedWeight } from "./values.js";

export interface OnnxNode {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly integers: ReadonlyMap<string, number>;
}

type Parts = ReadonlyMap<string, Part>;

/** The places of a node's inputs. With no place, the scale is found by its name. */
interface Linear {
  readonly codes: number;
  readonly scale?: number;
  readonly zeroPoint?: number;
  /** Of a vector of scales. */
  axis(node: OnnxNode): number | undefined;
}

const [first, last] = [() => 0, () => -1];

// biome-ignore format: it reads best as a table.
const LINEAR = new Map<string, Linear>([
  ["DequantizeLinear",      { codes: 0, scale: 1, zeroPoint: 2, axis: ({ integers }) => integers.get("axis") ?? 1 }],
  ["MatMulInteger",         { codes: 1,           zeroPoint: 3, axis: last }],
  ["ConvInteger",           { codes: 1,           zeroPoint: 3, axis: first }],
  ["QLinearMatMul",         { codes: 3, scale: 4, zeroPoint: 5, axis: last }],
  ["QLinearConv",           { codes: 3, scale: 4, zeroPoint: 5, axis: first }],
  ["DynamicQuantizeMatMul", { codes: 1, scale: 2, zeroPoint: 3, axis: last }],
  ["MatMulIntegerToFloat",  { codes: 1, scale: 3, zeroPoint: 5, axis: last }],
  ["QGemm",                 { codes: 3, scale: 4, zeroPoint: 5, axis: ({ integers }) => (integers.get("transB") ? 0 : 1) }],
]);

/** The codes, the scale and the zero point, for the input's matrix and for the state's. */
const LSTM_PLACES = [
  [1, 8, 9],
  [2, 10, 11],
];

/** What ONNX Runtime's quantizers add to a weight's name. */
const SUFFIX = /(_quantized|(_DQ)?_Q\d)$/;
const TAKES_CODES = /^Q[A-Z]|Quantize|Integer|Bnb4|NBits|FpQ4/;

function partAt(codes: Part, parts: Parts, name: string | undefined): Part | undefined {
  if (!name || parts.has(name)) return parts.get(name ?? "");
  throw unsure(codes, `depends on ${name}, which the graph computes`);
}

function blockOf(codes: Part, scale: Part, axis: number | undefined, blockSize: number): number[] {
  const { shape } = codes;
  if (lengthOf(scale.shape) === 1 && blockSize === 0) return wholeAxes(shape, []) as number[];
  const along = axis !== undefined && axis < 0 ? axis + shape.length : axis;
  const block = shape.map((size, i) =>
    blockSize > 0 ? (i === along ? blockSize : 1) : i === along ? 1 : size || 1,
  );
  const wanted = blockSize > 0 ? gridOf(shape, block) : [shape[along ?? -1]];
  if (String(scale.shape) !== String(wanted)) throw misfit(codes, scale);
  return block;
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
  return parts.get(name + ending) ?? parts.get(name.replace(SUFFIX, ending));
}

function linearIn(node: OnnxNode, codes: Part, places: Linear, parts: Parts): Weight | undefined {
  const at = (place: number | undefined) => partAt(codes, parts, node.inputs[place ?? -1]);
  const scale = at(places.scale) ?? namedAfter(codes, "_scale", parts);
  if (!scale) return undefined;
  const block = blockOf(codes, scale, places.axis(node), node.integers.get("block_size") ?? 0);
  return linear(codes, scale, at(places.zeroPoint), block);
}

/** As for an embedding that is gathered before it is scaled, and for a bias. */
function linearByName(codes: Part, parts: Parts): Weight | undefined {
  const scale = namedAfter(codes, "_scale", parts);
  if (!scale) return undefined;
  const block = blockOf(codes, scale, codes.shape.length === 1 ? 0 : undefined, 0);
  return linear(codes, scale, namedAfter(codes, "_zero_point", parts), block);
}

/** It stores the transpose of MatMul's weight, with each row's codes in padded blocks. */
function matMulNBits({ inputs, integers }: OnnxNode, codes: Part, parts: Parts): Weight {
  const [width = 0, rows = 0, blockSize = 0, bits = 4] = ["K", "N", "block_size", "bits"].map(
    (key) => integers.get(key),
  );
  const [scale, zeroPoint, order] = inputs.slice(2, 5).map((name) => partAt(codes, parts, name));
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

/** It stores the transpose of LSTM's matrices, with a scale for each direction or each of its units. */
function recurrent(
  { inputs }: OnnxNode,
  places: readonly number[],
  parts: Parts,
): Weight | undefined {
  const codes = parts.get(inputs[places[0] as number] ?? "");
  if (!codes) return undefined;
  const [, scale, zeroPoint] = places.map((place) => partAt(codes, parts, inputs[place]));
  const [directions, rows = 1, units = 1] = codes.shape;
  const isByUnit = String(scale?.shape) === `${directions},${units}`;
  if (!scale || codes.shape.length !== 3 || !(isByUnit || String(scale.shape) === `${directions}`))
    throw unsure(codes, "is for an LSTM, in a layout that we don't know");
  return transposedWeight(linear(codes, scale, zeroPoint, [1, rows, isByUnit ? 1 : units]));
}

function weightsIn(node: OnnxNode, parts: Parts): (Weight | undefined)[] {
  if (node.operator === "DynamicQuantizeLSTM")
    return LSTM_PLACES.map((each) => recurrent(node, each, parts));
  const places = LINEAR.get(node.operator);
  const codes = parts.get(node.inputs[places?.codes ?? 1] ?? "");
  if (codes && places) return [linearIn(node, codes, places, parts)];
  return codes && node.operator === "MatMulNBits" ? [matMulNBits(node, codes, parts)] : [];
}

/** `parts` also has the graph's constants, which may be scales but are never weights. */
export function findOnnxWeights(
  nodes: readonly OnnxNode[],
  parts: Parts,
  initializers: ReadonlySet<string>,
): Weight[] {
  const found = new Map<string, Weight>();
  const scalingOf = (weight: Weight) => String(weight.parts.map((part) => part?.name));
  for (const weight of nodes.flatMap((node) => weightsIn(node, parts))) {
    if (!weight || !initializers.has(weight.name)) continue;
    if (scalingOf(found.get(weight.name) ?? weight) !== scalingOf(weight))
      throw unsure(weight, "is scaled in two ways");
    found.set(weight.name, weight);
  }
  const quantizedInputs = new Set(
    nodes.flatMap(({ operator, inputs }) => (TAKES_CODES.test(operator) ? inputs : [])),
  );
  const used = new Set([...found.values()].flatMap((weight) => weight.parts));
  for (const name of initializers) {
    const codes = parts.get(name) as Part;
    if (used.has(codes) || codes.dtype === null) continue;
    const weight = linearByName(codes, parts);
    if (weight) found.set(name, weight);
    else if (
      mayBeCodes(codes) &&
      (SUFFIX.test(name) || (quantizedInputs.has(name) && codes.shape.length > 1))
    )
      throw unsure(codes, "is quantized for an operator whose layout we don't know");
  }
  return Array.from(found.values(), (weight) => {
    const name = weight.name.replace(SUFFIX, "");
    return parts.has(name) ? weight : { ...weight, name };
  });
}
