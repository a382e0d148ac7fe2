import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { broadcastTo, castTensor, sumToShape } from "tensorspec";
import { readNpy, writeNpy } from "tensorspec/files";

tf.env().set("IS_TEST", true);

describe("a TensorFlow.js tensor is read by value", () => {
  const dtypes = ["float32", "int32", "bool"];
  const pairs = dtypes.flatMap((from) => dtypes.map((to) => [from, to]));

  test.each(pairs)("made as %s, then cast to %s", async (from, to) => {
    const tensor = tf.cast(tf.tensor([1, 0, 1], [3], from), to);
    const valuesOf = (result) => [result.dtype, Array.from(result.data)];
    expect(castTensor(tensor, "float16").data).toEqual(Uint16Array.of(0x3c00, 0, 0x3c00));
    expect(valuesOf(broadcastTo(tensor, [1, 3]))).toEqual([to, [1, 0, 1]]);
    expect(valuesOf(await readNpy(writeNpy(tensor)))).toEqual([to, [1, 0, 1]]);
  });

  test("complex", () => {
    expect(sumToShape(tf.complex([1, 2], [3, 4]), []).data).toEqual(Float32Array.of(3, 7));
  });

  test("and refused if it has no numbers to give", () => {
    const disposed = tf.zeros([1]);
    disposed.dispose();
    expect(() => castTensor(disposed, "int8")).toRefuse("invalid-argument", "disposed");
    expect(() => castTensor(tf.tensor(["a"]), "int8")).toRefuse("unsupported-dtype", "string");
  });
});

test("an integer view with a float dtype still holds its bits", () => {
  const tensor = { data: Int32Array.of(0x3f800000), shape: [1], dtype: "float32" };
  expect(castTensor(tensor, "float64").data).toEqual(Float64Array.of(1));
});

test("sub-byte data may say that it is packed", () => {
  const tensor = { data: Uint8Array.of(0x1e, 0x03), shape: [3], dtype: "int4" };
  expect(castTensor({ ...tensor, packed: true }, "float32").data).toEqual(
    Float32Array.of(-2, 1, 3),
  );
  expect(broadcastTo({ ...tensor, packed: true }, [1, 3]).data).toEqual(Int8Array.of(-2, 1, 3));
  expect(() => castTensor(tensor, "float32")).toRefuse("shape-mismatch", "packed: true");
  expect(() => castTensor({ ...tensor, dtype: "int8", packed: true }, "float32")).toRefuse(
    "invalid-argument",
    "under 8 bits",
  );
});
