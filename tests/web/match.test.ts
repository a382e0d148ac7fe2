import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { Tensor } from "onnxruntime-common";
import { castTensor, matchSpecs } from "tensorspec";

const ids = (...dims) => new Tensor("int64", new BigInt64Array(dims[0] * dims[1]), dims);
const specs = { ids: "int64[batch, seq]", mask: { dtype: "int64", shape: ["batch", "seq"] } };

test("binds names across ONNX Runtime's tensors", () => {
  expect(matchSpecs(specs, { ids: ids(2, 128), mask: ids(2, 128), extra: ids(1, 1) })).toEqual({
    batch: 2,
    seq: 128,
  });
});

test("takes TensorFlow.js's tensors", () => {
  tf.env().set("IS_TEST", true);
  expect(matchSpecs({ image: "f32[n, ?, 3]" }, { image: tf.zeros([4, 5, 3]) })).toEqual({ n: 4 });
});

test("takes ONNX Runtime's inputMetadata", () => {
  const metadata = [
    { name: "ids", isTensor: true, type: "int64", shape: ["batch", 4294967295] },
    { name: "anything", isTensor: false },
  ];
  expect(matchSpecs(metadata, { ids: ids(3, 7), anything: ids(1, 1) })).toEqual({ batch: 3 });
});

test("any name is only a name", () => {
  const sizes = matchSpecs({ x: "int64[__proto__, constructor]" }, { x: ids(2, 3) });
  expect(Object.entries(sizes)).toEqual([
    ["__proto__", 2],
    ["constructor", 3],
  ]);
  expect(() => matchSpecs({ toString: "bool[]" }, {})).toRefuse("invalid-argument", "missing");
});

test.each([
  {
    spec: "int64[batch, seq]",
    mask: ids(2, 127),
    code: "shape-mismatch",
    says: "seq is 128 in ids but 127 in mask",
  },
  { spec: "int64[batch]", mask: ids(2, 1), code: "shape-mismatch", says: "Rank 2 should be 1" },
  {
    spec: "int64[batch, 4]",
    mask: ids(2, 1),
    code: "shape-mismatch",
    says: "Axis 1 is 1 but should be 4",
  },
  {
    spec: "int64[batch, 2*seq + 1]",
    mask: ids(2, 256),
    code: "shape-mismatch",
    says: "comes to 257 but is 256",
  },
  { spec: "int64[batch, seq//3]", mask: ids(2, 43), code: "shape-mismatch", says: "comes to 42" },
  {
    spec: "bool[batch, seq]",
    mask: ids(2, 128),
    code: "dtype-mismatch",
    says: "mask is int64[2, 128]",
  },
  { spec: "bool[]", mask: undefined, code: "invalid-argument", says: '"mask" is missing' },
])("says: $says", ({ spec, mask, code, says }) => {
  expect(() => matchSpecs({ ids: specs.ids, mask: spec }, { ids: ids(2, 128), mask })).toRefuse(
    code,
    says,
  );
});

test("takes TensorFlow.js's model.inputs, dtypes and all", () => {
  const inputs = [{ name: "x", shape: [-1, 3], dtype: "float32" }];
  expect(matchSpecs(inputs, { x: { dtype: "float32", shape: [2, 3] } })).toEqual({});
  expect(() => matchSpecs(inputs, { x: { dtype: "int32", shape: [2, 3] } })).toRefuse(
    "dtype-mismatch",
  );
  expect(() => matchSpecs(inputs, { x: { dtype: "float32", shape: [2, 4] } })).toRefuse(
    "shape-mismatch",
  );
});

test.each(["?", "None", "-1", "0", "", -1])("ONNX Runtime's size %j is unknown", (size) => {
  expect(matchSpecs([{ name: "x", type: "int64", shape: [size, size] }], { x: ids(2, 3) })).toEqual(
    {},
  );
});

test("ONNX Runtime's empty shape may be an unknown rank, and the error says so", () => {
  expect(() => matchSpecs([{ name: "x", type: "int64", shape: [] }], { x: ids(2, 3) })).toRefuse(
    "shape-mismatch",
    "unknown rank",
  );
});

// The values are Python's, for n = 8.
test.each([
  ["(n+1)//2", 4],
  ["2*(n+1)", 18],
  ["n - (n - 3)", 3],
  ["n - 3 - 1", 4],
  ["((n - 1)//2 + 1) * 3", 12],
  ["(1 - n)//2 + n", 4],
  ["-n + 20", 12],
  ["n % 3", 2],
  ["n**2", 64],
  ["floor(n/3 - 1/2) + 1", 3],
  ["ceiling(n/3)", 3],
  ["floordiv(n, 3)", 2],
  ["Max(n, 10)", 10],
])("the formula %s must come to %d", (formula, size) => {
  for (const spec of [`int8[n, ${formula}]`, { dtype: "int8", shape: ["n", formula] }]) {
    const match = (last) => matchSpecs({ x: spec }, { x: { dtype: "int8", shape: [8, last] } });
    expect(match(size).n).toBe(8);
    for (const wrong of [size - 1, size + 1, 99])
      expect(() => match(wrong)).toRefuse("shape-mismatch", `comes to ${size}`);
  }
});

test("an extra tensor is refused only on request", () => {
  const tensors = { x: { dtype: "int8", shape: [2] }, mask: { dtype: "bool", shape: [2] } };
  expect(matchSpecs({ x: "int8[n]" }, tensors)).toEqual({ n: 2 });
  expect(() => matchSpecs({ x: "int8[n]" }, tensors, { allowExtra: false })).toThrow(
    '"mask" has no spec',
  );
});

test.each(["int64", "float16", "bool"])(
  "for ONNX Runtime, the advice gives its own tensor of %s",
  (type) => {
    const specs = [{ name: "x", type, shape: [2] }];
    const tensor = new Tensor("float32", [1, 0], [2]);
    let help: string;
    try {
      matchSpecs(specs, { x: tensor });
    } catch (error) {
      help = error.help;
    }
    const code = help.replace("Convert it: ", "").replace("new ", "return new ").slice(0, -1);
    const converted = new Function("castTensor", "ort", "tensor", code)(
      castTensor,
      { Tensor },
      tensor,
    );
    expect([converted instanceof Tensor, matchSpecs(specs, { x: converted })]).toEqual([true, {}]);
  },
);
