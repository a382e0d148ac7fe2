import fc from "fast-check";
import { cast, castTensor, finfo, iinfo } from "tensorspec";
import { chooseScaling, dequantize, quantize } from "tensorspec/quant";
import { expectAllAgree, fromHex, reference, toHex } from "../support/reference";

const recorded = reference("quant/scaled");
const tensorOf = (stored) =>
  stored && { dtype: stored.dtype, shape: stored.shape, data: fromHex(stored.bytes) };
const scalingOf = ({ tensor, scale, zeroPoint, axis, block }) => ({
  scale: tensorOf(scale),
  zeroPoint: tensorOf(zeroPoint),
  // The recorded vector broadcasts, which we must be told where it also fits the first axis.
  axis:
    axis ?? (!block && String(tensor.shape) === `${scale.shape},${scale.shape}` ? -1 : undefined),
  block,
});
const valuesOf = (tensor) => Array.from(castTensor(tensor, "float64").data);
const floats = (values, shape = [values.length]) => ({ data: Float32Array.from(values), shape });
const countOf = (shape) => shape.reduce((a, b) => a * b, 1);
const isSubByte = (dtype) => /^u?int[24]$|^float4/.test(dtype);

function packed(tensor) {
  const options = { from: tensor.dtype, fromPacked: false, toPacked: true };
  return { ...tensor, data: cast(tensor.data, tensor.dtype, options), packed: true };
}

test("dequantize agrees with ONNX and PyTorch, packed or not", () => {
  expectAllAgree(recorded.dequantize, (each) => {
    const tensor = tensorOf(each.tensor);
    const inputs = isSubByte(tensor.dtype) ? [tensor, packed(tensor)] : [tensor];
    const wanted = Array.from(new Float32Array(fromHex(each.float32).buffer));
    return [inputs.map((x) => valuesOf(dequantize(x, scalingOf(each)))), inputs.map(() => wanted)];
  });
});

test("quantize agrees with ONNX and PyTorch, packed or not", () => {
  expectAllAgree(recorded.quantize, (each) => {
    const wanted = tensorOf({ dtype: each.to, shape: each.tensor.shape, bytes: each.bytes });
    const run = (options) => quantize(tensorOf(each.tensor), each.to, scalingOf(each), options);
    return isSubByte(each.to)
      ? [
          [valuesOf(run()), toHex(run({ toPacked: true }).data)],
          [valuesOf(wanted), toHex(packed(wanted).data)],
        ]
      : [valuesOf(run()), valuesOf(wanted)];
  });
});

/** The index of each element's scale, worked out the slow way. */
function scaleIndices(shape, block) {
  return Array.from({ length: countOf(shape) }, (_, flat) => {
    let [index, stride, rest] = [0, 1, flat];
    for (let axis = shape.length; axis-- > 0; rest = Math.floor(rest / shape[axis])) {
      index += Math.floor((rest % shape[axis]) / block[axis]) * stride;
      stride *= Math.ceil(shape[axis] / block[axis]);
    }
    return index;
  });
}

function expectEachMeetsItsScale(shape, block) {
  const indices = scaleIndices(shape, block);
  const grid = shape.map((size, axis) => Math.ceil(size / block[axis]));
  const scales = Array.from({ length: countOf(grid) }, (_, i) => i + 1);
  const zeroPoint = { data: Int8Array.from(scales, (scale) => scale % 3), shape: grid };
  const scaling = { scale: floats(scales, grid), zeroPoint, block };
  const codes = indices.map((_, i) => (i % 15) - 7);
  const values = floats(
    indices.map((at, i) => (codes[i] - zeroPoint.data[at]) * scales[at]),
    shape,
  );
  const tensor = packed({ dtype: "int4", shape, data: Int8Array.from(codes) });
  expect(toHex(dequantize(tensor, scaling).data) === toHex(values.data)).toBe(true);
  expect(
    toHex(quantize(values, "int4", scaling, { toPacked: true }).data) === toHex(tensor.data),
  ).toBe(true);

  const peaks = scales.map(() => 0);
  for (const [i, at] of indices.entries())
    peaks[at] = Math.max(peaks[at], Math.abs(values.data[i]));
  const { scale } = chooseScaling(values, "int8", { block });
  expect(scale.shape).toEqual(grid);
  expect(toHex(scale.data) === toHex(Float32Array.from(peaks, (peak) => peak / 127 || 1))).toBe(
    true,
  );
}

test("in any blocks, each element meets its own scale", () => {
  const axes = fc.array(fc.tuple(fc.nat(9), fc.integer({ min: 1, max: 10 })), { maxLength: 4 });
  fc.assert(
    fc.property(axes, (pairs) =>
      expectEachMeetsItsScale(
        pairs.map(([size]) => size),
        pairs.map(([, block]) => block),
      ),
    ),
  );
});

test.each([
  ["more scales in a row than are at hand", [3, 40_001], [3, 1]],
  ["the same, in pairs of rows", [5, 35_001], [2, 2]],
  ["a scale an element", [50_000], [1]],
  ["a scale a channel", [200, 111, 3], [200, 111, 1]],
  ["partial tiles", [300, 260], [128, 128]],
  ["rows longer than a chunk", [3, 20_001], [1, 20_001]],
])("%s", (_, shape, block) => expectEachMeetsItsScale(shape, block));

test.each([
  ["int16", [-40_000, 2.5, 3.5], 1, [-32_768, 3, 5]],
  ["uint32", [-9, 2 ** 31, 1e10], 3, [0, 2 ** 31 + 3, 2 ** 32 - 1]],
  ["int64", [-1e30, 2 ** 40], -1, [-(2 ** 63), 2 ** 40 - 1]],
  ["float16", [1e6, -0.5], 0, [65_504, -0.5]],
  ["float6_e2m3fn", [100, -0.3], 0, [7.5, -0.25]],
  ["uint8", [NaN, 1], 128, [0, 129]],
  ["int32", [NaN, 1], 5, [0, 6]],
])("to %s, %j with a zero point of %d is %j", (to, values, zeroPoint, wanted) => {
  expect(valuesOf(quantize(floats(values), to, { scale: 1, zeroPoint }))).toEqual(wanted);
});

test("a quotient past float32 saturates, and NaN stays", () => {
  const { max } = finfo("float32");
  expect(valuesOf(quantize(floats([3e38, -3e38, NaN]), "float32", { scale: 0.5 }))).toEqual([
    max,
    -max,
    NaN,
  ]);
});

test("out may be the input, or the scale", () => {
  const values = floats(Array(40_000).fill(3));
  expect(dequantize(values, { scale: values }, { out: values.data }).data).toBe(values.data);
  expect(new Set(values.data)).toEqual(new Set([9]));
});

describe("chooseScaling", () => {
  test.each([
    ["int8", {}, [-254, 3], 2, undefined],
    ["qint8", {}, [-254, 3], 2, undefined],
    ["float8_e4m3fn", {}, [896], 2, undefined],
    ["uint8", {}, [-10, 500], 2, 5],
    ["uint4", {}, [3, 30], 2, 0],
    ["int4", { symmetric: false }, [-6, 24], 2, -5],
    ["uint8", { symmetric: true }, [510], 2, undefined],
    ["uint8", {}, [0, 0], 1, 0],
    ["int8", { scaleDType: "float16" }, [1e-30], 2 ** -24, undefined],
    ["int8", { scaleDType: "float16" }, [127 * 1.25 * 2 ** -24], 2 ** -23, undefined],
    ["int8", { scaleDType: "float8_e4m3fn" }, [0.34], 2 ** -8, undefined],
    ["float4_e2m1fn", { scaleDType: "float8_e8m0fnu" }, [-63], 8, undefined],
    ["float8_e4m3fn", { scaleDType: "float8_e8m0fnu" }, [1e-44], 2 ** -127, undefined],
    ["uint8", {}, [-255 * 2 ** 120, 255 * 2 ** 120], 2 ** 121, 128],
  ])("%s with %j fits %j by %d and %s", (to, options, values, scale, zeroPoint) => {
    const chosen = chooseScaling(floats(values), to, options);
    expect(chosen.scale).toMatchObject({ dtype: options.scaleDType ?? "float32", shape: [] });
    expect(valuesOf(chosen.scale)).toEqual([scale]);
    expect(chosen.zeroPoint && valuesOf(chosen.zeroPoint)[0]).toBe(zeroPoint);
  });

  test("its scaling gives each value back to within half a step", () => {
    const values = fc.array(fc.float({ min: -1e6, max: 1e6, noNaN: true }), {
      minLength: 6,
      maxLength: 6,
    });
    const targets = fc.constantFrom(
      "int4",
      "uint4",
      "int8",
      "uint8",
      "quint8",
      "uint16",
      "float8_e4m3fn",
    );
    const layouts = fc.constantFrom({}, { axis: 0 }, { axis: -1 }, { block: [2] });
    fc.assert(
      fc.property(values, targets, layouts, (given, to, layout) => {
        const tensor = floats(given, [2, 3]);
        const scaling = chooseScaling(tensor, to, layout);
        const { data } = dequantize(quantize(tensor, to, scaling), scaling);
        const step = to.startsWith("float") ? finfo(to).eps * finfo(to).max : 1;
        const allowed = 0.51 * step * Math.max(...scaling.scale.data) + 1e-35;
        expect(given.filter((value, i) => !(Math.abs(value - data[i]) <= allowed))).toEqual([]);
      }),
    );
  });

  test.each([
    ["int8", -finfo("float32").max],
    ["uint8", -finfo("float32").max],
    ["float32", 2],
    ["float64", 1],
  ])("in %s, %d comes back finite", (to, value) => {
    const tensor = floats([value, 0]);
    const scaling = chooseScaling(tensor, to);
    const [back] = dequantize(quantize(tensor, to, scaling), scaling).data;
    expect(back / value).toBeCloseTo(1, 5);
  });

  test("a scale's shape may have sizes past 32 bits", () => {
    const { scale } = chooseScaling(floats([], [0, 2 ** 33]), "int8", { block: [1, 1] });
    expect(scale.shape.at(-1)).toBe(2 ** 33);
  });

  test("an empty tensor gets scales of 1", () => {
    expect(chooseScaling(floats([], [2, 0]), "int8", { axis: 0 }).scale.data).toEqual(
      Float32Array.of(1, 1),
    );
  });

  test.each([
    [[1, 2, NaN], "int8", {}, /index 2 /],
    [[-1], "uint8", { symmetric: true }, /negative/],
    [[1], "float8_e5m2", { symmetric: false }, /always symmetric/],
    [[1e30], "int8", { scaleDType: "float16" }, /too large for float16/],
  ])("refuses %j for %s with %j", (values, to, options, message) => {
    expect(() => chooseScaling(floats(values), to, options)).toRefuse("invalid-argument");
    expect(() => chooseScaling(floats(values), to, options)).toThrow(message);
  });
});

const ones = (shape) => floats(Array(countOf(shape)).fill(1), shape);

test.each([
  [{ scale: ones([130, 5]) }, "shape-mismatch", /fits block: \[52\]/],
  [{ scale: ones([2, 3]) }, "shape-mismatch", /fits block: \[128, 128\]/],
  [
    { scale: ones([130, 9]), block: [16] },
    "shape-mismatch",
    /needs a scale of \[130, 17\].*block: \[32\]/,
  ],
  [{ scale: ones([130, 1]), block: [32] }, "shape-mismatch", /block: \[260\]/],
  [{ scale: ones([130]) }, "shape-mismatch", /axis: 0/],
  [{ scale: ones([130]), axis: 1 }, "shape-mismatch", /axis: 0/],
  [{ scale: 1, block: [1, 1, 1] }, "shape-mismatch", /more axes/],
  [{ scale: 1, block: [0] }, "invalid-argument", /1 or more/],
  [{ scale: 1, axis: 2 }, "invalid-argument", /out of range/],
  [{ scale: 1, axis: 0, block: [2] }, "invalid-argument", /not both/],
  [{ scale: 0 }, "invalid-argument", /is 0 /],
  [{ scale: 1e-60 }, "invalid-argument", /is 0 as float32/],
  [{ scale: floats([...Array(259).fill(1), -2]) }, "invalid-argument", /index 259 is -2/],
  [{ scale: NaN }, "invalid-argument", /NaN/],
  [{ scale: [1] }, "invalid-argument", /number or a tensor/],
  [{ scale: { data: Uint8Array.of(1), dtype: "uint8", shape: [] } }, "unsupported-dtype", /e8m0/],
  [{ scale: 1, zeroPoint: iinfo("int8").max + 1 }, "invalid-argument", /-128 to 127/],
  [{ scale: 1, zeroPoint: 0.5 }, "invalid-argument", /whole number/],
  [{ scale: ones([260]), zeroPoint: ones([130]) }, "shape-mismatch", /zero point/],
  [{ scale: 1, zero_point: 3 }, "invalid-argument", /zeroPoint/],
])("a bad scaling is refused before out is touched: %#", (scaling, code, message) => {
  const out = new Int8Array(130 * 260).fill(7);
  const call = () => quantize(ones([130, 260]), "int8", scaling, { out });
  expect(call).toRefuse(code);
  expect(call).toThrow(message);
  expect(new Set(out)).toEqual(new Set([7]));
});

test("dequantize takes any scale, as stored checkpoints have them", () => {
  const scale = floats([0, -2, Infinity]);
  expect(valuesOf(dequantize({ data: Int8Array.of(1, 1, 1), shape: [3] }, { scale }))).toEqual([
    0,
    -2,
    Infinity,
  ]);
});

test.each([[[2, 2]], [[2, 3, 2]]])("a vector that fits two axes of %j needs its axis", (shape) => {
  const tensor = { data: new Int8Array(shape.reduce((a, b) => a * b)).fill(1), shape };
  const scale = { data: Float32Array.of(2, 4), shape: [2] };
  expect(() => dequantize(tensor, { scale })).toRefuse("invalid-argument", "axis: 0");
  expect(() => quantize(tensor, "int8", { scale })).toRefuse("invalid-argument", "axis: 0");
  expect([0, -1].map((axis) => dequantize(tensor, { scale, axis }).data[1])).toEqual([2, 4]);
});
