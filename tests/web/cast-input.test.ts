import { runInNewContext } from "node:vm";
import { MessageChannel } from "node:worker_threads";
import { Tensor } from "onnxruntime-common";
import { cast, castTensor } from "tensorspec";
import { castableTypes, noise } from "../support/arbitraries";
import { toHex } from "../support/reference";

const ONE_TWO = [0x3c00, 0x4000];
const bytes = new Uint8Array(Float32Array.of(1, 2).buffer);

function detached(view) {
  const { port1 } = new MessageChannel();
  port1.postMessage(null, [view.buffer]);
  port1.close();
  return view;
}

function inside(buffer, offset) {
  const view = new Uint8Array(buffer, offset, bytes.length);
  view.set(bytes);
  return view;
}

test.each([
  { why: "an odd offset", values: inside(new ArrayBuffer(11), 3) },
  { why: "a Node Buffer", values: Buffer.from(bytes) },
  { why: "a SharedArrayBuffer", values: inside(new SharedArrayBuffer(8), 0).buffer },
  { why: "a DataView", values: new DataView(bytes.buffer) },
  { why: "a view from another realm", values: runInNewContext("Float32Array.of(1, 2)") },
  { why: "a buffer from another realm", values: runInNewContext("Float32Array.of(1, 2).buffer") },
])("reads $why", ({ values }) => {
  expect(Array.from(cast(values, "float16", { from: "float32" }))).toEqual(ONE_TWO);
});

test.each([0, 2, 50_000, 150_000])("out may overlap the input, %i halves in", (offset) => {
  const memory = new Float32Array(100_000);
  const input = new Uint16Array(memory.buffer, Math.min(offset, 100_000) * 2, 100_000)
    .fill(0x4000)
    .fill(0x3c00, 1);
  expect(cast(input, "float32", { from: "float16", out: memory })).toBe(memory);
  expect([memory[0], memory.subarray(1).every((value) => value === 1)]).toEqual([2, true]);
});

test("long input converts as its pieces do, for every pair", () => {
  const data = noise(33_000 * 16);
  for (const from of castableTypes) {
    for (const to of castableTypes.filter((_, index) => (index + from.bits) % 3 === 0)) {
      const options = { from, fromPacked: from.bits < 8, toPacked: to.bits < 8 };
      const piece = (start, end) =>
        toHex(cast(data.subarray((start * from.bits) / 8, (end * from.bits) / 8), to, options));
      expect(piece(0, 33_000) === piece(0, 1000) + piece(1000, 33_000)).toBe(true);
    }
  }
});

test.each([
  {
    values: new Uint16Array(2),
    code: "ambiguous-dtype",
    says: 'cast(values, "float32", { from: "float16" })',
  },
  { values: new ArrayBuffer(8), code: "ambiguous-dtype", says: "from" },
  {
    values: new Uint8Array(1),
    options: { from: "int4" },
    code: "invalid-argument",
    says: "fromPacked",
  },
  {
    values: new Uint8Array(7),
    options: { from: "float32" },
    code: "invalid-argument",
    says: "7 bytes",
  },
  {
    values: new Uint8Array(1),
    options: { from: "int4", fromPacked: true, length: 3 },
    code: "invalid-argument",
    says: "2 bytes",
  },
  {
    values: new Uint16Array(4),
    options: { from: "float32" },
    code: "dtype-mismatch",
    says: "Uint16Array",
  },
  {
    values: new Float32Array(2),
    options: { from: "int32" },
    code: "dtype-mismatch",
    says: "Float32Array",
  },
  { values: detached(new Float32Array(2)), code: "invalid-argument", says: "detached" },
  {
    values: detached(new Float32Array(2)).buffer,
    options: { from: "float32" },
    code: "invalid-argument",
    says: "detached",
  },
  { values: [1, "2"], code: "invalid-argument", says: "Element 1" },
  { values: [1, 2n], code: "invalid-argument", says: "Element 1" },
  { values: new Array(2), code: "invalid-argument", says: "Element 0" },
  { values: [0n, 2n ** 63n], code: "invalid-argument", says: "BigUint64Array" },
  { values: [1, 2], options: { from: "float16" }, code: "invalid-argument", says: "plain array" },
  { values: [1, 2, 3], code: "invalid-argument", says: "needs 3" },
  { values: [1, 2], options: { overflow: "clamp" }, code: "invalid-argument", says: "saturate" },
  { values: [1, 2], options: { saturate: true }, code: "invalid-argument", says: "Unknown option" },
  { values: [1, 2], options: { toPacked: true }, code: "invalid-argument", says: "toPacked" },
  { values: [1, 1e300], options: { overflow: "throw" }, code: "overflow", says: "index 1" },
  { values: "12", code: "invalid-argument", says: "typed array" },
])("leaves out untouched, and says: $says", ({ values, options, code, says }) => {
  const out = Float32Array.of(7, 7);
  expect(() => cast(values, "float32", { ...options, out })).toRefuse(code, says);
  expect(Array.from(out)).toEqual([7, 7]);
});

test("refuses a wrong out or target", () => {
  expect(() => cast([1], "float16", { out: new Int16Array(1) })).toRefuse(
    "invalid-argument",
    "Uint16Array",
  );
  expect(() => cast([], "float32", { out: detached(new Float32Array(1)) })).toRefuse(
    "invalid-argument",
    "detached",
  );
  expect(() => cast([1], "string")).toRefuse("unsupported-dtype");
  expect(() => cast([1], 1)).toRefuse("unknown-dtype", "asDType");
});

describe("castTensor", () => {
  test.each([
    { type: "float16", data: cast([-2, 1, 3], "float16") },
    { type: "int64", data: BigInt64Array.of(-2n, 1n, 3n) },
    { type: "int4", data: Uint8Array.of(0x1e, 0x03) },
  ])("takes ONNX Runtime's $type", ({ type, data }) => {
    expect(castTensor(new Tensor(type, data, [1, 3]), "float32")).toEqual({
      dtype: "float32",
      shape: [1, 3],
      data: Float32Array.of(-2, 1, 3),
    });
  });

  test.each([
    {
      tensor: { data: new Float32Array(5), shape: [2, 3] },
      code: "shape-mismatch",
      says: "6 elements",
    },
    {
      tensor: { data: new Uint8Array(1), shape: [1] },
      code: "ambiguous-dtype",
      says: 'dtype: "uint8"',
    },
    {
      tensor: { data: new Float32Array(1), shape: [null] },
      code: "unknown-dimension",
      says: "[?]",
    },
    { tensor: { data: [1], shape: [1] }, code: "invalid-argument", says: "typed array" },
    { tensor: new Tensor("string", ["a"], [1]), code: "unsupported-dtype", says: "string" },
  ])("says: $says", ({ tensor, code, says }) => {
    expect(() => castTensor(tensor, "float32")).toRefuse(code, says);
  });
});
