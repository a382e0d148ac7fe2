import fc from "fast-check";
import { cast, castTensor, transpose } from "tensorspec";

const countOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** Where each element of the result comes from, worked out the slow way. */
function sourceIndices(shape, axes) {
  const steps = axes.toReversed().map((axis) => [shape[axis], countOf(shape.slice(axis + 1))]);
  return Array.from({ length: countOf(shape) }, (_, flat) => {
    let [index, rest] = [0, flat];
    for (const [size, stride] of steps) {
      index += (rest % size) * stride;
      rest = ~~(rest / size);
    }
    return index;
  });
}

function expectTransposes(shape, axes, dtype) {
  const values = Array.from({ length: countOf(shape) }, (_, i) => i % 65_521);
  const result = transpose({ data: cast(values, dtype), shape, dtype }, axes);
  const data = cast(
    sourceIndices(shape, axes).map((i) => values[i]),
    dtype,
  );
  expect([result.dtype, result.shape]).toEqual([dtype, axes.map((axis) => shape[axis])]);
  expect(result.data.constructor).toBe(data.constructor);
  expect(Buffer.from(result.data.buffer).equals(Buffer.from(data.buffer))).toBe(true);
}

test("any shape, in any order, for elements of any width", () => {
  const cases = fc
    .array(fc.constantFrom(0, 1, 1, 2, 3, 3, 9), { maxLength: 4 })
    .chain((shape) =>
      fc.tuple(
        fc.constant(shape),
        fc.shuffledSubarray([...shape.keys()], { minLength: shape.length }),
      ),
    );
  const dtype = fc.constantFrom(
    "uint8",
    "bfloat16",
    "float32",
    "int64",
    "float64",
    "complex64",
    "complex128",
  );
  fc.assert(
    fc.property(cases, dtype, ([shape, axes], dtype) => expectTransposes(shape, axes, dtype)),
  );
});

test.each([
  [[1100, 2, 1001], [2, 1, 0], "int16"],
  [[611, 599, 3], [2, 0, 1], "float32"],
  [[203, 301], [1, 0], "float64"],
  [[3, 5, 80_001], [1, 0, 2], "int64"],
  [[90_001, 3, 2], [0, 2, 1], "complex128"],
  [[7, 11, 13, 15, 9, 9], [3, 5, 0, 4, 1, 2], "float64"],
  [Array(19).fill(2), [...Array(19).keys()].reverse(), "complex128"],
])("%j by %j in %s, which is large", (shape, axes, dtype) => expectTransposes(shape, axes, dtype));

test("negative 64-bit integers keep their bits, which as floats would be NaNs", () => {
  const data = BigInt64Array.of(-1n, -2n, -(2n ** 51n) - 1n, 4n);
  expect(transpose({ data, shape: [2, 2] }).data).toEqual(
    BigInt64Array.of(-1n, -(2n ** 51n) - 1n, -2n, 4n),
  );
});

test("a large matrix of 64-bit values keeps every bit, even if it is unaligned", () => {
  const shape = [701, 803];
  const nans = BigInt64Array.from({ length: countOf(shape) }, (_, i) => -(2n ** 52n) + BigInt(i));
  const wanted = BigInt64Array.from(sourceIndices(shape, [1, 0]), (i) => nans[i]);
  for (const gap of [0, 1]) {
    const data = new Uint8Array(gap + nans.byteLength).subarray(gap);
    data.set(new Uint8Array(nans.buffer));
    const { buffer } = transpose({ data, shape, dtype: "float64" }).data;
    expect(Buffer.from(buffer).equals(Buffer.from(wanted.buffer))).toBe(true);
  }
});

const matrix = () => ({ data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] });
const TRANSPOSED = Float32Array.of(1, 4, 2, 5, 3, 6);

test("axes default to the reverse order, and may count from the end", () => {
  expect([transpose(matrix()).data, transpose(matrix(), [-1, 0]).data]).toEqual([
    TRANSPOSED,
    TRANSPOSED,
  ]);
});

test("the input may be out itself, packed, or unaligned", () => {
  const tensor = matrix();
  expect(transpose(tensor, undefined, { out: tensor.data }).data).toEqual(TRANSPOSED);
  const packed = {
    data: Uint8Array.of(0x21, 0x43, 0x65),
    shape: [2, 3],
    dtype: "int4",
    packed: true,
  };
  expect(castTensor(transpose(packed), "float32").data).toEqual(TRANSPOSED);
  const data = Uint8Array.of(0, ...new Uint8Array(matrix().data.buffer)).subarray(1);
  expect(transpose({ data, shape: [2, 3], dtype: "float32" }).data).toEqual(TRANSPOSED);
});

test.each([[[0]], [[0, 0]], [[0, 2]], [[0, 1.5]], [[0, 1, 2]], [["1", 0]], [null]])(
  "refuses axes of %j",
  (axes) => {
    expect(() => transpose(matrix(), axes)).toRefuse("invalid-argument", "axes");
  },
);
