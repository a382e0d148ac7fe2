// Reading an argument can run the caller's code, and that code can call back in.

import * as ts from "tensorspec";
import * as graph from "tensorspec/graph";
import * as ops from "tensorspec/ops";
import { outcome } from "../support/reference";

function callEveryModule() {
  ts.broadcastShapes(["other", 100, 1, 7], [9, 1]);
  ts.broadcastShapes([8, 1], [9]);
  ops.reshape([100, 2], [-1]);
  ops.reshape(["other", 2], [-1]);
  ts.formatShape(["another", 100]);
  ts.sumToShape({ data: Float64Array.of(9, 9, 9, 9), shape: [2, 2] }, [2]);
  ts.cast([9, 9, 9, 9], "float8_e5m2");
  graph.hash({ typeId: "TFT_NAMED", s: "other", args: [{ typeId: "TFT_BOOL" }] });
  outcome(() => ts.mergeShapes([100], [101]));
}

/** The same value, which calls back in whenever any part of it is read. */
function meddling(value) {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value)) {
    const copy = value.slice();
    for (const key of ["buffer", "byteLength", "byteOffset", "length"]) {
      const truth = copy[key];
      Object.defineProperty(copy, key, { get: () => callEveryModule() ?? truth });
    }
    return copy;
  }
  return new Proxy(value, { get: (target, key) => callEveryModule() ?? meddling(target[key]) });
}

const tensor = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
const named = { typeId: "TFT_NAMED", s: "x", args: [{ typeId: "TFT_INT8" }] };
const product = { typeId: "TFT_PRODUCT", args: [named, { typeId: "TFT_ANY" }] };

test.each([
  ["numElements", [[2, 3]], 6],
  ["broadcastShapes", [["n", 1], [3]], ["n", 3]],
  ["broadcastShapes", [[2, 1], [3]], [2, 3]],
  [
    "broadcastGradientArgs",
    [
      [4, 1],
      [1, 4],
    ],
    [[1], [0]],
  ],
  [
    "mergeShapes",
    [
      ["n", "n"],
      [3, null],
    ],
    [3, 3],
  ],
  ["concatShapes", [["a"], ["b", 2]], ["a", "b", 2]],
  [
    "index",
    [
      ["n", 4, 5],
      [{ start: 1 }, { shape: [2] }],
    ],
    ["n - 1", 2, 5],
  ],
  ["conv", [[1, 2, 9], [4, 2, 3], { stride: [2] }], [1, 4, 4]],
  ["formatShape", [["n", 2]], "[n, 2]"],
  ["resultType", [["int8", { dtype: "float64", shape: [] }], { rules: "torch" }], "float64"],
  [
    "matchSpecs",
    [{ x: { dtype: "int8", shape: ["n", 3] } }, { x: { dtype: "int8", shape: [2, 3] } }],
    { n: 2 },
  ],
  ["cast", [[1, 2], "bfloat16"], Uint16Array.of(0x3f80, 0x4000)],
  [
    "cast",
    [Float32Array.of(1, 2), "bfloat16", { overflow: "throw" }],
    Uint16Array.of(0x3f80, 0x4000),
  ],
  ["sumToShape", [tensor, [3]], { dtype: "float32", shape: [3], data: Float32Array.of(5, 7, 9) }],
  ["broadcastTo", [tensor, [1, 2, 3]], { dtype: "float32", shape: [1, 2, 3], data: tensor.data }],
  ["formatFullType", [product], 'PRODUCT[NAMED("x")[INT8], ANY]'],
  ["isEqual", [product, product], true],
  ["isSubtype", [product, named], false],
])("%s", (name, args, want) => {
  expect({ ...ts, ...graph, ...ops }[name](...args.map(meddling))).toEqual(want);
});

test("out can call back in too", () => {
  const out = meddling(new Uint16Array(2));
  ts.cast(Float32Array.of(1, 2), "bfloat16", { out });
  expect([out[0], out[1]]).toEqual([0x3f80, 0x4000]);
});
