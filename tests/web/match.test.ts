import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { Tensor } from "onnxruntime-common";
import { matchSpecs } from "tensorspec";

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
