import fc from "fast-check";
import { broadcastTo, cast, sumToShape } from "tensorspec";
import { castableTypes, noise, product, stretch } from "../support/arbitraries";
import { toHex } from "../support/reference";

/** For each element of the large tensor, the index of the small one's element that it repeats. */
function sourceIndices(small, large) {
  let indices = [0];
  large.forEach((size, axis) => {
    const own = small[axis - large.length + small.length] ?? 1;
    indices = indices.flatMap((index) =>
      Array.from({ length: size }, (_, i) => index * own + (i % own)),
    );
  });
  return indices;
}

function expectSum(small, large, dtype) {
  const parts = dtype.isComplex ? 2 : 1;
  const pack = (numbers) =>
    dtype.isComplex
      ? dtype.arrayType.from(numbers)
      : cast(dtype.isInteger ? numbers.map(BigInt) : numbers, dtype);
  const values = Array.from(noise(product(large) * parts), (byte) => byte % 2);
  const sums = new Array(product(small) * parts).fill(0);
  sourceIndices(small, large).forEach((index, at) => {
    for (let part = 0; part < parts; part++)
      sums[index * parts + part] += values[at * parts + part];
  });
  const { data, shape } = sumToShape({ data: pack(values), shape: large, dtype }, small);
  expect([shape, toHex(data) === toHex(pack(sums))]).toEqual([small, true]);
}

const sizes = fc.constantFrom(0, 1, 2, 2, 3, 3, 5, 17, 40);
const summable = castableTypes.filter(
  (type) => !type.isBool && !type.isQuantized && type.name !== "float8_e8m0fnu",
);

test("broadcastTo repeats the bits of every type, from any offset", () => {
  fc.assert(
    fc.property(
      stretch(sizes, 3),
      fc.constantFrom(...castableTypes),
      fc.nat(1),
      ({ small, large }, dtype, offset) => {
        const data = noise(product(small) * dtype.size + offset).subarray(offset);
        const element = (index) =>
          toHex(data.subarray(index * dtype.size, (index + 1) * dtype.size));
        const result = broadcastTo({ data, shape: small, dtype }, large);
        expect(result.data).toBeInstanceOf(dtype.arrayType);
        expect(toHex(result.data) === sourceIndices(small, large).map(element).join("")).toBe(true);
      },
    ),
  );
});

test("sumToShape adds up what broadcastTo repeats", () => {
  const shapes = fc.oneof(stretch(sizes, 3), stretch(fc.integer({ min: 2, max: 3 }), 7));
  fc.assert(
    fc.property(shapes, fc.constantFrom(...summable), ({ small, large }, dtype) =>
      expectSum(small, large, dtype),
    ),
  );
});

test.each([
  { small: [40_000], large: [3, 40_000] },
  { small: [40_000, 1], large: [40_000, 3] },
  { small: [2, 1, 130, 1, 129], large: [2, 2, 130, 2, 129] },
  { small: [3], large: [20_000, 3] },
  { small: [5, 1], large: [2, 5, 20_001] },
])("sums $large to $small, across chunks and tiles", ({ small, large }) => {
  for (const dtype of summable.filter((type) => /^(int16|float32|complex64)$/.test(type.name)))
    expectSum(small, large, dtype);
});

test("float sums round once", () => {
  const ones = { data: new Float32Array(2 ** 25).fill(1), shape: [2 ** 25] };
  expect(sumToShape(ones, []).data).toEqual(Float32Array.of(2 ** 25));
});

test("[3] broadcasts to [0, 3], which sums back to zeros", () => {
  const empty = broadcastTo({ data: BigInt64Array.of(1n, 2n, 3n), shape: [3] }, [0, 3]);
  expect(sumToShape(empty, [3], { out: BigInt64Array.of(7n, 7n, 7n) }).data).toEqual(
    new BigInt64Array(3),
  );
});

test("out may overlap the input", () => {
  const out = Int32Array.of(1, 2, 0, 0);
  expect(broadcastTo({ data: out.subarray(0, 2), shape: [2, 1] }, [2, 2], { out }).data).toEqual(
    Int32Array.of(1, 1, 2, 2),
  );
  expect(sumToShape({ data: out, shape: [2, 2] }, [2], { out: out.subarray(2) }).data).toEqual(
    Int32Array.of(3, 3),
  );
});

test("refuses what it cannot do", () => {
  const row = { data: new Float32Array(3), shape: [3] };
  expect(() => broadcastTo(row, [1])).toRefuse("shape-mismatch", "[3] does not broadcast to [1]");
  expect(() => sumToShape(row, [2, 3])).toRefuse(
    "shape-mismatch",
    "[2, 3] does not broadcast to [3]",
  );
  expect(() => broadcastTo(row, [2 ** 45, 3])).toRefuse("limit-exceeded", "allocate");
  expect(() => sumToShape({ data: new Uint8Array(1), shape: [1], dtype: "bool" }, [])).toRefuse(
    "unsupported-dtype",
  );
});
