import fc from "fast-check";
import { cast } from "tensorspec";
import { readNpy } from "tensorspec/files";
import { decodeBlocks, encodeBlocks, listBlockFormats } from "tensorspec/quant";
import {
  expectAllAgree,
  fromHex,
  outcome,
  REFUSED,
  reference,
  referenceBytes,
  toHex,
} from "../support/reference";

const recorded = reference("quant/blocks");
const floatsOf = (hex) => new Float32Array(fromHex(hex).buffer);
const encodable = listBlockFormats().filter(({ canEncode }) => canEncode);
const SEARCHED = ["q4_k", "q5_k", "q6_k"];

test("the formats are GGML's", () => {
  expect(listBlockFormats()).toMatchObject(recorded.formats);
  expect(new Set(encodable.map(({ name }) => name))).toEqual(
    new Set([...recorded.encode.map(({ format }) => format), ...SEARCHED]),
  );
});

test("blocks decode to GGML's bits", () => {
  expectAllAgree(recorded.decode, ({ format, bytes, float32 }) => [
    toHex(decodeBlocks(fromHex(bytes), format)),
    float32,
  ]);
});

test.each(["float16", "bfloat16", "float64", "float8_e4m3fn"])(
  "as %s, they are then cast",
  (as) => {
    expectAllAgree(recorded.decode, ({ format, bytes, float32 }) => [
      toHex(decodeBlocks(fromHex(bytes), format.toUpperCase(), { as })),
      toHex(cast(floatsOf(float32), as)),
    ]);
  },
);

test("values encode to GGML's bytes, unless GGML's own decoding would lose them", () => {
  // The largest finite value of nvfp4 is 2688. mxfp4 alone has scales past float16's.
  const isLost = ({ format, why }) =>
    (why.includes("1e30") && format !== "mxfp4") || (why.includes("6e4") && format === "nvfp4");
  expectAllAgree(recorded.encode, (each) => [
    outcome(() => toHex(encodeBlocks(floatsOf(each.float32), each.format))),
    isLost(each) ? REFUSED : each.bytes,
  ]);
});

test.each([
  ["q4_0", 1e6],
  ["q4_1", -1e6],
  ["q8_0", 1e7],
  ["tq2_0", 7e4],
  ["nvfp4", 1e4],
  ["q4_k", 1e12],
])("%s refuses %d, before out is touched", (format, value) => {
  const values = new Float32Array(2 ** 16).fill(1).fill(value, 40_001, 40_002);
  const out = encodeBlocks(new Float32Array(2 ** 16), format).fill(0);
  expect(() => encodeBlocks(values, format, { out })).toRefuse("overflow", "index 40001 ");
  expect(out.some(Boolean)).toBe(false);
});

test.each(recorded.quality.filter(({ format }) => SEARCHED.includes(format)))(
  "$format has under 1.03 times GGML's error on $distribution values",
  async ({ format, distribution, rmse }) => {
    const { data } = await readNpy(referenceBytes(`quant/${distribution}.npy`));
    const values = cast(data, "float64", { from: "float16" });
    const decoded = decodeBlocks(encodeBlocks(data, format, { from: "float16" }), format);
    const squares = values.reduce((sum, value, i) => sum + (value - decoded[i]) ** 2, 0);
    expect(Math.sqrt(squares / values.length)).toBeLessThan(1.03 * rmse);
  },
);

test.each(listBlockFormats())("many chunks of $name, unaligned or in place", ({ name }) => {
  const { bytes, float32 } = recorded.decode.find((each) => each.format === name);
  const [input, wanted] = [fromHex(bytes.repeat(333)), float32.repeat(333)];
  const out = new Float32Array(wanted.length / 8);
  const inside = new Uint8Array(out.buffer, 1, input.length);
  inside.set(input);
  expect(decodeBlocks(inside, name, { out })).toBe(out);
  expect(toHex(out) === wanted).toBe(true);
});

test("many chunks encode as each block does", () => {
  const { format, bytes, float32 } = recorded.encode[0];
  const values = Array.from(floatsOf(float32.repeat(333)));
  expect(toHex(encodeBlocks(values, format)) === bytes.repeat(333)).toBe(true);
});

test.each(SEARCHED)("%s keeps zeros, constants and tiny values", (format) => {
  for (const value of [0, 3, -3, 1e-5, -6e4]) {
    const decoded = decodeBlocks(encodeBlocks(new Float32Array(256).fill(value), format), format);
    expect(Math.abs(decoded[100] - value)).toBeLessThanOrEqual(Math.abs(value) / 100);
  }
});

test("any finite values are refused as too large, or decode to finite ones", () => {
  const values = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...encodable),
      values,
      ({ name, blockBytes, blockElements }, few) => {
        const block = Float32Array.from({ length: blockElements }, (_, i) => few[i % few.length]);
        const bytes = outcome(() => encodeBlocks(block, name));
        if (bytes === REFUSED) return expect(Math.max(...few.map(Math.abs))).toBeGreaterThan(2688);
        expect(bytes).toHaveLength(blockBytes);
        expect(decodeBlocks(bytes, name).every(Number.isFinite)).toBe(true);
      },
    ),
  );
});

test("nothing decodes to nothing", () => {
  expect([decodeBlocks(new ArrayBuffer(0), "q6_k"), encodeBlocks([], "q6_k")]).toEqual([
    new Float32Array(0),
    new Uint8Array(0),
  ]);
});

test.each([
  [() => decodeBlocks(new Uint8Array(19), "q4_0"), "invalid-argument", /19 bytes .* of 18 bytes/],
  [() => decodeBlocks([1, 2], "q4_0"), "invalid-argument", /typed array/],
  [() => decodeBlocks(new Uint8Array(0), "Q4_K_M"), "invalid-argument", /mix .* q4_k/],
  [() => decodeBlocks(new Uint8Array(0), "q8_1"), "invalid-argument", /q4_0, q4_1/],
  [() => decodeBlocks(new Uint8Array(0), "q4_0", { as: "int8" }), "unsupported-dtype", /float/],
  [
    () => decodeBlocks(new Uint8Array(18), "q4_0", { out: new Float32Array(31) }),
    "invalid-argument",
    /32/,
  ],
  [() => encodeBlocks(new Float32Array(256), "q2_k"), "invalid-argument", /encoded: q4_0, .* q6_k/],
  [() => encodeBlocks(new Float32Array(33), "q8_0"), "invalid-argument", /33 values/],
  [() => encodeBlocks(new Uint16Array(32), "q8_0"), "ambiguous-dtype", /encodeBlocks\(.*float16/],
])("refusal %#", (call, code, message) => {
  expect(call).toRefuse(code);
  expect(call).toThrow(message);
});

test.each([NaN, -Infinity, 1e300])("%d is refused by its index, before out is touched", (bad) => {
  const values = new Float64Array(2 ** 16).fill(1).fill(bad, 40_001);
  const out = new Uint8Array((values.length / 32) * 34);
  expect(() => encodeBlocks(values, "q8_0", { out })).toThrow(/index 40001 /);
  expect(out.some(Boolean)).toBe(false);
});
