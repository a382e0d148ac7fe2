import fc from "fast-check";
import {
  findShapes,
  formatShape,
  formatSpec,
  listDTypes,
  numElements,
  parseShape,
  parseSpec,
} from "tensorspec";
import { expectAllAgree, outcome, REFUSED, reference } from "../support/reference";

const spellings = reference("notation/spellings");

function readsOrMayRefuse(row, read, want) {
  const got = outcome(() => read(row.text));
  return [got, row.mayRefuse && got === REFUSED ? got : want];
}

describe("what the frameworks print", () => {
  test("shapes", () =>
    expectAllAgree(spellings.shapes, (row) => readsOrMayRefuse(row, parseShape, row.shape)));

  test("specs", () =>
    expectAllAgree(spellings.specs, (row) =>
      readsOrMayRefuse(row, parseSpec, { dtype: row.dtype, shape: row.shape }),
    ));

  test("the shapes of specs", () =>
    expectAllAgree(spellings.specs, (row) => readsOrMayRefuse(row, parseShape, row.shape)));

  test("error messages", () =>
    expectAllAgree(spellings.errors, (row) => [findShapes(row.text), row.shapes]));
});

test.each([
  ["（２，３）", [2, 3]],
  ["\uFEFF[2,\u00a03,]\r\n", [2, 3]],
  ["[‘batch’, 3]", ["batch", 3]],
  ["“(2, 3)”", [2, 3]],
  ["224 x 224 x 3", [224, 224, 3]],
  ["224X224", [224, 224]],
  ["3xHxW", [3, "H", "W"]],
  ["BxTxC", ["B", "T", "C"]],
  ["Nonex3", [null, 3]],
  ["-1x3", [null, 3]],
  ["batchx3x?x224", ["batch", 3, null, 224]],
  ["batch×max_len", ["batch", "max_len"]],
  ["[max_len, box2]", ["max_len", "box2"]],
  ["x y", ["x", "y"]],
  ["b x y", ["b", "x", "y"]],
  ["None", null],
  ["[unknown, 3]", [null, 3]],
  ["[,28,1]", [null, 28, 1]],
  ["(np.int64(2), np.int64(3))", [2, 3]],
  ["[ 1 -1  3]", [1, null, 3]],
  ["(n - 1, floordiv(b, 2), (n + 1)//2)", ["n - 1", "floordiv(b, 2)", "(n + 1)//2"]],
  ["[größe, 批次]", ["größe", "批次"]],
  ["x.shape = (2, 3)", [2, 3]],
  ["shape: 2x3", [2, 3]],
  ["TensorShape(None)", null],
  ["{1, 3}", [1, 3]],
  ['Float[Array, "rows=3 _cols x"]', [3, null, "x"]],
  ["[9007199254740991]", [2 ** 53 - 1]],
])("reads %j", (text, shape) => {
  expect(parseShape(text)).toEqual(shape);
});

test.each([
  ["TensorSpec([None, 3], tf.int32)", "int32", [null, 3]],
  ["tf.TensorSpec(shape=None, dtype=tf.string)", "string", null],
  ["<KerasTensor shape=(None, 32), dtype=float16, sparse=False, name=t>", "float16", [null, 32]],
  ["Traced<ShapedArray(int8[4])>with<DynamicJaxprTrace(level=1/0)>", "int8", [4]],
  ['{"dtype":"F8_E4M3","shape":[2],"data_offsets":[0,2]}', "float8_e4m3fn", [2]],
  ["{'shape': array([1, 5], dtype=int32), 'dtype': <class 'numpy.uint8'>}", "uint8", [1, 5]],
  ["{ dims: [ 2, 3 ], type: 'float16', size: 6 }", "float16", [2, 3]],
  ["x: float32[batch, 784]", "float32", ["batch", 784]],
  ["(2, 3) bf16", "bfloat16", [2, 3]],
  ["2x3xi8", "int8", [2, 3]],
  ["tensor<?x!tf_type.string>", "string", [null]],
  ["pred[]", "bool", []],
  ["float32 2x3", "float32", [2, 3]],
  ["torch.Size([2, 3]) torch.float16", "float16", [2, 3]],
  ["(2, 3) <dtype: 'float32'>", "float32", [2, 3]],
  ['UInt8[np.ndarray, ""]', "uint8", []],
])("reads %j", (text, dtype, shape) => {
  expect(parseSpec(text)).toEqual({ dtype, shape });
});

test.each([
  ["", 0],
  ["[2, 3", 5],
  ["[2, 3) ", 5],
  ["[2,, 3]", 3],
  ["[2, 3] and more", 7],
  ["[2, 3] [4]", 7],
  ["[2 3, 4]", 4],
  ["(1,024, 3)", 3],
  ["2x", 2],
  ["2 → 3", 2],
  ["[😀, 3]", 1],
  ["3*224*224", 1],
  ["1xmax_lenx3", 4],
  ["((2, 3), (4, 5))", 3],
  ["[..., 3]", 4],
])("refuses %j at position %i", (text, position) => {
  expect(() => parseShape(text)).toRefuse("syntax", `position ${position}`);
});

test.each([
  "float32",
  "batchx3",
  "2 by 3",
  "tensor<Nx3xf32>",
  "(3, float32)",
  "[2n, 3n]",
  "[NaN]",
  "[2.5]",
  "[-2]",
  "[9007199254740992]",
  "zeros(2, 3)",
  "(f32[2], s32[3])",
  'Float32[Array, "*batch 3"]',
  "Incompatible shapes: [2,3] vs. [4,5]",
])("never half-reads %j", (text) => {
  expect(() => parseShape(text)).toRefuse();
});

test.each([
  "[2, 3]",
  'Float[Array, "b"]',
  "shape=(2,), dtype=i8",
  "np.int64(5)",
  "np.float32(3)",
  "shape=(2,) dtype=int8 dtype=bool",
])("does not guess the dtype of %j", (text) => {
  expect(() => parseSpec(text)).toRefuse();
});

test.each([
  [
    "ConcatOp : Dimension 1 must be equal: shape[0] = [2,3] vs. shape[2] = [2,4]",
    [
      [2, 3],
      [2, 4],
    ],
  ],
  [
    "weight of size [64, 3, 7, 7], expected input[1, 4, 9, 9] to have 3 channels",
    [
      [64, 3, 7, 7],
      [1, 4, 9, 9],
    ],
  ],
  ["Dimension out of range (expected to be in range of [-1, 0], but got 1)", []],
  [
    "Conv2D[dilations=[1, 1, 1, 1], strides=[1, 2, 2, 1]](a, b)' with input shapes: [?,3], [3]",
    [[null, 3], [3]],
  ],
  [
    "Actual value: f32[2,3]{1,0} Expected type: Float[Tensor, 'b 4']",
    [
      [2, 3],
      ["b", 4],
    ],
  ],
  ["Input shape:{1,3}, requested shape:{-1}", [[1, 3], [null]]],
  ["Shapes () and (3,) are incompatible", [[], [3]]],
  ["Incompatible shapes for broadcasting: shapes=[(b, n), (b,)]", [["b", "n"], ["b"]]],
  [
    "inner shapes (3) and (4) of Tensors with shapes 2,3 and 4,5 and transposeA=false",
    [
      [2, 3],
      [4, 5],
    ],
  ],
  ["'tensor<2x?xf32>' and 'tensor<4xf32>' differ", [[2, null], [4]]],
  ["shape '[2, -1]' is invalid for input of size 9", [[2, null]]],
  ["The size of tensor a (3) must match the size of tensor b (5) at non-singleton dimension 1", []],
  ['File "a.py", line 3, in f(x, y)\n  z = x[0] + foo(1, 2) at 0x7f3a2c 0x1234567', []],
  [
    "\x1b[31m[2, 3]\x1b[0m and \x1b[1m(\x1b[0m\x1b[1;36m4\x1b[0m, \x1b[1;36m5\x1b[0m\x1b[1m)\x1b[0m",
    [
      [2, 3],
      [4, 5],
    ],
  ],
  [
    "Conv2d(3, 8, kernel_size=(3, 3), stride=(2, 2), padding=(1, 1)) got [1, 4, 9, 9]",
    [[1, 4, 9, 9]],
  ],
  ["shapes [2, 3] with strides=[1, 2, 2, 1], axes (0, 1)", [[2, 3]]],
  ["code 0x10 at 0x20 and 0x30", []],
  [
    "mat1 and mat2 shapes cannot be multiplied (0x10 and 20x5)",
    [
      [0, 10],
      [20, 5],
    ],
  ],
])("finds the shapes in %j", (message, shapes) => {
  expect(findShapes(message)).toEqual(shapes);
});

test("formatting then parsing is the identity", () => {
  const awkward = fc.string({
    unit: fc.constantFrom(..."abxX19_ ,.[]()'\"\\?-+*=×，’\n\u00a0é😀"),
  });
  const name = fc
    .oneof(awkward, fc.string({ unit: "grapheme" }))
    .filter((text) => outcome(() => numElements([text])) !== REFUSED);
  const shape = fc.option(
    fc.array(fc.oneof(fc.maxSafeNat(), fc.constant(null), name), { maxLength: 4 }),
  );
  fc.assert(
    fc.property(shape, fc.constantFrom(...listDTypes().map(String)), (shape, dtype) => {
      expect(parseShape(formatShape(shape))).toEqual(shape);
      expect(parseSpec(formatSpec({ dtype, shape }))).toEqual({ dtype, shape });
    }),
    { numRuns: 3000 },
  );
});

test.each([
  "torch.Size([32, 10]) torch.Size([32])",
  "(32, 10) (32,)",
  "[32,10] vs. [32]",
  "(2, 3) f([4])",
  "TensorShape([2]), TensorShape([2])",
])("two shapes are not half-read as one: %s", (text) =>
  expect(() => parseShape(text)).toRefuse("syntax"),
);
