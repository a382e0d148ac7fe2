import fc from "fast-check";
import { cast, castTensor } from "tensorspec";
import {
  assertClose,
  compareChunks,
  compareTensors,
  matchers,
  overallLikeness,
  summarize,
  summarizeChunks,
} from "tensorspec/testing";
import { expectAllAgree, fromHex, reference } from "../support/reference";

expect.extend(matchers);

const recorded = reference("testing/closeness");
const tensorOf = ({ dtype, shape, bytes }) => ({ dtype, shape, data: fromHex(bytes) });
const vector = (values, dtype) => ({ dtype, shape: [values.length], data: cast(values, dtype) });

test("the verdicts are PyTorch's", () => {
  expectAllAgree(recorded.verdicts, ({ actual, expected, tolerance, mismatches, worst }) => {
    const found = compareTensors(tensorOf(actual), tensorOf(expected), tolerance);
    return [
      [found.mismatches, found.ok ? null : found.worstAbsolute.index],
      [mismatches, worst],
    ];
  });
});

test.each(Object.entries(recorded.defaults))(
  "so is the default tolerance of %s",
  (dtype, [rtol, atol]) => {
    expect(() => assertClose(vector([0], dtype), vector([1], dtype))).toThrow(
      `rtol ${rtol} and atol ${atol}.`,
    );
  },
);

test("a long comparison finds what a plain loop does", () => {
  const edit = fc.tuple(fc.nat(20_000), fc.constantFrom(0, 1e-4, 0.25, 3, -900));
  const property = fc.property(
    fc.array(edit),
    fc.constantFrom("float32", "float64"),
    (edits, dtype) => {
      const expected = cast(
        Array.from({ length: 20_001 }, (_, i) => 1 + (i % 97)),
        dtype,
      );
      const actual = expected.slice();
      for (const [at, change] of edits) actual[at] += change;
      const errors = Array.from(actual, (value, i) => Math.abs(value - expected[i]));
      const largest = Math.max(...errors);
      const found = compareTensors(actual, expected, { atol: 0.1 });
      expect(found.mismatches).toBe(errors.filter((error) => error > 0.1).length);
      expect(found.worstAbsolute?.index[0]).toBe(largest > 0 ? errors.indexOf(largest) : undefined);
      expect(found.worstRelative?.error ?? 0).toBe(
        Math.max(...errors.map((error, i) => error / expected[i])),
      );
      expect(found.rmse).toBeCloseTo(Math.hypot(...errors) / Math.sqrt(errors.length), 9);
    },
  );
  fc.assert(property, { numRuns: 30 });
});

test("64-bit integers compare exactly, with floats too", () => {
  const most = 2n ** 64n - 1n;
  const { worstAbsolute } = compareTensors(BigUint64Array.of(most), BigUint64Array.of(most - 1n));
  expect(worstAbsolute).toEqual({ error: 1, index: [0], actual: most, expected: most - 1n });
  expect(compareTensors([2n ** 53n + 1n, 2n ** 53n, -5n], [2 ** 53, 2 ** 53, -5]).mismatches).toBe(
    1,
  );
});

test.each([
  ["float16", 0x3bff, 0x3c02, 3],
  ["float16", 0x8001, 0x0002, 3],
  ["bfloat16", 0x007f, 0x0081, 2],
  ["uint16", 7, 9, 2],
])("in %s, the codes %d and %d are %d steps apart", (dtype, first, second, ulps) => {
  const [a, b] = [first, second].map((code) => ({ dtype, shape: [], data: Uint16Array.of(code) }));
  const isWithin = (ulps) => compareTensors(a, castTensor(b, "float64"), { ulps }).ok;
  expect([isWithin(ulps), isWithin(ulps - 1)]).toEqual([true, false]);
});

test("a failure says how many differ, where, by what values, and the tolerance", () => {
  const actual = [Float32Array.of(1, 2.5), Float32Array.of(0.25, 4)];
  expect(() =>
    assertClose(
      actual,
      [
        [1, 2],
        [0.125, 4],
      ],
      { rtol: 0.01 },
    ),
  ).toRefuse(
    "not-close",
    `2 of 4 elements (50%) are not close, with rtol 0.01 and atol 0.
The worst absolute error is 0.5, at [0, 1]: got 2.5, expected 2.
The worst relative error is 1, at [1, 0]: got 0.25, expected 0.125.`,
  );
});

test.each([
  ["shape-mismatch", () => compareTensors([1, 2], [[1, 2]])],
  ["invalid-shape", () => compareTensors([[1], [1, 2]], [[1], [1]])],
  ["ambiguous-dtype", () => compareTensors(Uint16Array.of(1), [1])],
  ["invalid-argument", () => compareTensors([1], [1], { rtol: -1 })],
  ["invalid-argument", () => compareTensors([1], [1], { ulps: 1, atol: 1 })],
  ["invalid-argument", () => summarize([1], { range: [2, 1] })],
  ["limit-exceeded", () => summarize([1], { bins: 1e9 })],
  ["unsupported-dtype", () => summarize(vector([1], "complex64"))],
])("refusal %#", (code, call) => expect(call).toRefuse(code));

test("the matchers pass, fail, and are not fooled by a misuse", () => {
  const tensor = vector([0.1, 2], "float16");
  expect(tensor).toBeCloseToTensor([0.1, 2]);
  expect(tensor).not.toBeCloseToTensor([0.1, 2], { rtol: 1e-6 });
  expect(tensor).toMatchSpec("float16[n]");
  expect(() => expect(tensor).toMatchSpec("float16[3]")).toThrow(/3/);
  expect(() => expect(undefined).not.toBeCloseToTensor([1])).toRefuse("invalid-argument");
});

test("the statistics are NumPy's", () => {
  for (const { tensor, histogram, min, max, mean, std } of recorded.statistics) {
    const found = summarize(tensorOf(tensor), { bins: histogram.counts.length });
    expect(found).toMatchObject({
      min,
      max,
      histogram,
      mean: expect.closeTo(mean, 10),
      std: expect.closeTo(std, 10),
    });
  }
});

test("values that are not finite are only counted", () => {
  const counts = { nan: 1, infinite: 2 };
  expect(summarize([Infinity, 0, Number.NaN, -0, 3, -Infinity])).toMatchObject({
    ...counts,
    zeros: 2,
    mean: 1,
    max: 3,
  });
  expect(summarize([Infinity, Number.NaN, Infinity])).toMatchObject({
    ...counts,
    min: null,
    std: null,
  });
});

test.each([1e160, 1e-200, Number.MAX_VALUE])(
  "values of %d have a mean and a deviation",
  async (size) => {
    expect(summarize([size, 0])).toMatchObject({ mean: size / 2, std: size / 2 });
    expect(summarize([size, NaN, -size])).toMatchObject({ mean: 0, std: size });
    const joined = await summarizeChunks([[size], [-size], [-size], [size]]);
    expect([joined.mean / size, joined.std / size]).toEqual([
      expect.closeTo(0, 12),
      expect.closeTo(1, 12),
    ]);
  },
);

test("a nest of typed arrays keeps their dtype", () => {
  expect(compareTensors([Float32Array.of(1)], [Float32Array.of(1.0000002)]).ok).toBe(true);
  expect(compareTensors([Float32Array.of(0.1)], [[0.1]], { ulps: 0 }).ok).toBe(true);
  expect(compareTensors([BigUint64Array.of(2n ** 63n)], [[2 ** 63]]).ok).toBe(true);
});

test("toMatchSpec takes a tensor that leaves its dtype to its data", () => {
  const tensor = { data: Float32Array.of(1), shape: [1] };
  const verdicts = ["float32[n]", "int32[n]"].map(
    (spec) => matchers.toMatchSpec(tensor, spec).pass,
  );
  expect(verdicts).toEqual([true, false]);
});

test("chunks far from zero keep their spread", async () => {
  async function* chunks() {
    for (const step of [0, 2]) yield vector(Array(10_001).fill(1e12 + step), "float64");
  }
  expect(await summarizeChunks(chunks(), { bins: 2, range: [1e12, 1e12 + 2] })).toMatchObject({
    count: 20_002,
    mean: 1e12 + 1,
    std: expect.closeTo(1, 3),
    histogram: { counts: [10_001, 10_001] },
  });
  await expect(summarizeChunks(chunks(), { bins: 2 })).toReject("invalid-argument", "range");
});

async function* inPieces(values, dtype, length) {
  for (let start = 0; start < values.length; start += length)
    yield vector(values.slice(start, start + length), dtype);
}

test("chunks compare as the whole does, wherever each side is cut", async () => {
  const value = fc.constantFrom(0, 1, 1.0009765625, 2, -7, Infinity, Number.NaN);
  const lengths = fc.integer({ min: 1, max: 9 });
  const property = fc.asyncProperty(
    fc.array(fc.tuple(value, value)),
    lengths,
    lengths,
    async (pairs, left, right) => {
      const [a, b] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
      const whole = compareTensors(vector(a, "float16"), vector(b, "float32"));
      expect(
        await compareChunks(inPieces(a, "float16", left), inPieces(b, "float32", right)),
      ).toEqual({
        ...whole,
        rmse: expect.closeTo(whole.rmse, 9),
      });
    },
  );
  await fc.assert(property);
});

test("with a shape, chunks give the worst place in it, and must fill it", async () => {
  const compare = (shape) =>
    compareChunks(
      inPieces([1, 2, 3, 4, 9, 6], "int32", 4),
      inPieces([1, 2, 3, 4, 5, 6], "int32", 1),
      { shape },
    );
  expect((await compare([2, 3])).worstAbsolute.index).toEqual([1, 1]);
  expect((await compare([3, 1, 2])).worstRelative.index).toEqual([2, 0, 0]);
  await expect(compare([2, 2])).toReject(
    "shape-mismatch",
    "6 elements, but the shape [2, 2] has 4",
  );
});

test("the overall likeness is that of the tensors end to end", () => {
  // [0, 3, 4] against [3, 0, 4]. A tensor of zeros has no cosine of its own.
  const parts = [compareTensors([0], [3]), compareTensors([3, 4], [0, 4])];
  expect(overallLikeness(parts)).toEqual({
    norms: { actual: 5, expected: 5, difference: expect.closeTo(Math.sqrt(18), 12) },
    relativeError: expect.closeTo(Math.sqrt(18) / 5, 12),
    cosine: expect.closeTo(16 / 25, 12),
  });
  expect(() => overallLikeness([{}])).toRefuse("invalid-argument", "compareTensors");
});

test("chunks of different lengths are refused", async () => {
  await expect(
    compareChunks(inPieces([1, 2], "int32", 1), inPieces([1, 2, 3], "int32", 3)),
  ).toReject("shape-mismatch", "actual chunks end after 2");
});

test.each([
  ["too little data", { data: Float32Array.of(1), shape: [2] }],
  ["data of another dtype", { data: Float32Array.of(1, 2), shape: [2], dtype: "float64" }],
])("a tensor with %s is a misuse, so `.not` can't pass on it", (_, malformed) => {
  expect(() => matchers.toBeCloseToTensor(malformed, [1, 2])).toRefuse();
  expect(() => matchers.toBeCloseToTensor([1, 2], malformed)).toRefuse();
  expect(() =>
    matchers.toMatchSpec({ ...malformed, dtype: undefined, shape: [3] }, "int8[3]"),
  ).toRefuse();
});

test.each([
  { why: "a multiple points the same way", a: [2, 4], b: [1, 2], relativeError: 1, cosine: 1 },
  { why: "a right angle", a: [0, 3], b: [4, 0], relativeError: 1.25, cosine: 0 },
  {
    why: "an infinity that matches is left out",
    a: [-1, Infinity],
    b: [1, Infinity],
    relativeError: 2,
    cosine: -1,
  },
  { why: "zeros have no direction", a: [0, 0], b: [0, 0], relativeError: 0, cosine: null },
])("likeness: $why", ({ a, b, relativeError, cosine }) => {
  // Long tensors take another path than short ones.
  for (const times of [1, 500]) {
    const [x, y] = [a, b].map((values) => Float32Array.from(Array(times).fill(values).flat()));
    expect(compareTensors(x, y)).toMatchObject({
      relativeError: expect.closeTo(relativeError, 10),
      cosine: cosine === null ? null : expect.closeTo(cosine, 10),
    });
  }
});

describe("assertClose, for records", () => {
  const expected = { data: { data: Float32Array.of(1), shape: [1] }, bias: [1, 2] };

  test("passes whatever the order", () =>
    expect(assertClose({ bias: [1, 2], data: expected.data }, expected)).toBeUndefined());

  test.each([
    [{ ...expected, bias: [1, 3] }, /^step 3: 1 of 2 tensors differ.\n"bias": 1 of 2 elements/],
    [{ ...expected, bias: [1] }, /"bias": The shape is \[1\]/],
    [
      { data: expected.data, other: [1] },
      /2 of 3 tensors differ.\n"bias" is missing.\n"other" is not expected/,
    ],
  ])("names what differs: %#", (actual, words) =>
    expect(() => assertClose(actual, expected, { label: "step 3" })).toThrow(words),
  );
});

test.each([Number.NaN, Infinity])("a stray %d spoils the likeness", (stray) => {
  expect(compareTensors([1, stray], [1, 2])).toMatchObject({ relativeError: stray, cosine: null });
});
