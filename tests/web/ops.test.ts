import * as ops from "tensorspec/ops";
import { expectAllAgree, outcome, REFUSED, reference } from "../support/reference";

const { assignments, plain, named } = reference("shape-rules/calls");

// JSON has no undefined.
const run = (name, args) => outcome(() => ops[name](...args.map((each) => each ?? undefined)));

/** A formula's value, by JavaScript's own arithmetic. Its bigints divide as `//` does, above 0. */
function evaluate(size, numbers) {
  if (typeof size !== "string") return size;
  const code = size.replaceAll("//", "/").replace(/\d+/g, "$&n");
  const formula = new Function(...Object.keys(numbers), `return ${code}`);
  return Number(formula(...Object.values(numbers).map(BigInt)));
}

const evaluated = (shape, numbers) => shape.map((size) => evaluate(size, numbers));

describe.each(Object.keys(ops).filter((name) => name !== "TensorSpecError"))("%s", (name) => {
  const calls = plain.filter(([each]) => each === name);

  test("gives the library's shapes, and refuses what it refuses", () => {
    expect(new Set(calls.map(([, , want]) => want === null)).size).toBe(2);
    expectAllAgree(calls, ([, args, want]) => [run(name, args), want ?? REFUSED]);
  });
});

test("a result with names is the library's once numbers are put in", () => {
  expectAllAgree(named, ([name, args, answers]) => {
    const got = run(name, args);
    // A call must work for every size, so one refusal is enough.
    if (answers.includes(null)) return [got, REFUSED];
    return [got === REFUSED ? got : assignments.map((each) => evaluated(got, each)), answers];
  });
});

test("hiding a size, or a rank, loses only knowledge", () => {
  const hidden = plain.flatMap(([name, args, want]) => {
    if (want === null || ["strides", "normalizeAxis"].includes(name)) return [];
    const at = name === "einsum" ? 1 : 0;
    const isList = ["einsum", "concat", "stack"].includes(name);
    const shape = isList ? args[at][0] : args[at];
    // No filter makes channels out of none, which a hidden size cannot show.
    if (name === "conv" && shape.includes(0)) return [];
    return [null, ...shape.map((_, axis) => shape.with(axis, null))].map((vaguer) => [
      name,
      args.with(at, isList ? args[at].with(0, vaguer) : vaguer),
      want,
      at,
    ]);
  });
  expectAllAgree(hidden, ([name, args, want, at]) => {
    const got = outcome(() =>
      ops[name](...args.map((each, place) => (place === at ? each : (each ?? undefined)))),
    );
    return [got === REFUSED ? got : (got ?? want).map((size, axis) => size ?? want[axis]), want];
  });
});

test("hiding a filter, or two sizes of a reshape, refuses nothing that works", () => {
  const hidden = plain.flatMap(([name, [shape, second, options], want]) => {
    if (want === null) return [];
    if (name === "conv") return [() => ops.conv(shape, null, options ?? undefined)];
    if (name !== "reshape" || want.length < 2 || second.includes(0)) return [];
    return [() => ops.reshape(shape, want.with(0, null).with(-1, null))];
  });
  expectAllAgree(hidden, (call) => [outcome(call) === REFUSED, false]);
});

describe("formulas", () => {
  test("are read back by the next call", () => {
    const halved = ops.conv(["n", 3, "h", 8], [4, 3, 3, 3], { stride: 2, padding: 1 });
    const flat = ops.reshape(halved, ["n", -1]);
    expect(ops.reshape(flat, ["n", 4, -1, 4])).toEqual(halved);
    expect(ops.matmul(["a*b + a"], ["(1 + b)*a"])).toEqual([]);
  });

  test("are spelled alike, whatever order the names come in", () => {
    expect(ops.reshape(["w", "h"], [-1])).toEqual(ops.reshape(["h", "w"], [-1]));
  });

  test.each(["n+1", "batch size", "n/2", "n%2", "8 - n", "max(a,b)", "长", "n**2", "n*-2"])(
    "%s comes back as it was written, and survives a product",
    (name) => {
      expect(ops.permute([name, 2])).toEqual([2, name]);
      expect(ops.reshape(ops.reshape([name, 3], [-1]), [name, -1])).toEqual([name, 3]);
    },
  );

  test("keep their meaning around an operator that they don't know", () => {
    const [size] = ops.reshape(["n%4", 3], [-1]);
    expect(evaluate(size, { n: 7 })).toBe(9);
    expect(evaluate(ops.concat([["n<<1"], [1]])[0], { n: 7 })).toBe(15);
  });
});

test("beside a 0, an unknown size stays unknown", () => {
  expect(ops.reshape(["n", 0, 4], [0, null])).toEqual([0, null]);
});

test('pooling with "same" divides by the stride and rounds up, as TensorFlow does', () => {
  expect(ops.pool([1, 7, 8, 3], 3, { stride: 2, padding: "same", channels: "last" })).toEqual([
    1, 4, 4, 3,
  ]);
});

test.each([
  [
    "matmul",
    [
      [2, 1, 3],
      [4, 3, 5],
    ],
    "axis 0 of [2, 1, 3] is 2, but axis 0 of [4, 3, 5] is 4. The axes before",
  ],
  [
    "matmul",
    [["k"], [3]],
    "is 3. [..., n, k] times [..., k, m] needs the same k. That must hold whatever",
  ],
  ["einsum", ["i...,...", [[5, 2], [3]]], "axis 1 of [5, 2] is 2, but axis 0 of [3] is 3"],
  ["einsum", ["i,ii", [[3], [1, 3]]], "axis 0 of [1, 3] is 1, but axis 1 of [1, 3] is 3"],
  ["einsum", ["ij", [[2]]], 'Cannot take einsum "ij" of [2]: operand 0 has rank 1, but 2 letters.'],
  [
    "reshape",
    [
      [2, 3],
      [-1, 4],
    ],
    "Cannot reshape [2, 3] to [-1, 4]: 6 is not a multiple of 4.",
  ],
  [
    "concat",
    [
      [
        [2, 3],
        [2, 4],
      ],
    ],
    "is 4. The shapes may differ only along axis 0.",
  ],
  ["stack", [[[2], [2, 1]]], "[2] has rank 1, but [2, 1] has rank 2"],
  ["squeeze", [[1, 3], [-1]], "Cannot squeeze [1, 3]: axis 1 is 3."],
  [
    "index",
    [
      [2, 3],
      ["...", 3],
    ],
    "axis 1 of [2, 3] has size 3, so item 1 of the index",
  ],
  [
    "index",
    [
      [9, 9],
      [{ shape: [2] }, { shape: [3] }],
    ],
    "axis 0 of [2] is 2, but axis 0 of [3] is 3",
  ],
  [
    "conv",
    [
      [1, 3, 8],
      [4, 2, 3],
    ],
    "the input has 3 channels, but the filter takes 2",
  ],
  ["pool", [[1, 3, 2], 3], "axis 2 of [1, 3, 2] has room for 2, but the window spans 3"],
  ["strides", [[3], { broadcastTo: [1] }], "[3] broadcast to [1]: axis 0 of [3] is 3"],
])("%s gives the operands, the clash and the rule: %j", (name, args, text) => {
  expect(() => ops[name](...args)).toRefuse("shape-mismatch", text);
});

const LARGEST = Number.MAX_SAFE_INTEGER;

test.each([
  ["reduce", [[2], [0.5]], "invalid-argument", "An axis must be a whole number"],
  ["reduce", [[2], 0], "invalid-argument", "axes must be an array"],
  ["reduce", [[2], [0], { keepdims: true }], "invalid-argument", "keepDims"],
  ["expandDims", [[2], -(2 ** 31)], "invalid-argument", "axis -2147483648 is out of range"],
  ["expandDims", [[2], 2 ** 32], "invalid-argument", "axis 4294967296 is out of range"],
  ["index", [[2], [[0, 1]]], "invalid-argument", "{ shape }, not an array"],
  ["index", [[2], [{ end: 1 }]], "invalid-argument", "start, stop, step"],
  ["index", [[2], [{ shape: [2], dtype: "bool" }]], "invalid-argument", "mask"],
  ["index", [[2], [{ shape: [2], type: "bool" }]], "invalid-argument", "mask"],
  ["index", [[2], [{ shape: [2], dtype: "float32" }]], "invalid-argument", "integer"],
  ["reshape", [[null, 0], [5]], "shape-mismatch", "5 is not a multiple of 0"],
  ["reshape", [[null, null, 3], [5]], "shape-mismatch", "5 is not a multiple of 3"],
  ["reshape", [[6], [null, -1, 4]], "shape-mismatch", "6 is not a multiple of 4"],
  ["reshape", [[6], [null, 0, null]], "shape-mismatch", "6 is not a multiple of 0"],
  ["reduce", [null, [1, 1]], "invalid-argument", "axis 1 is given twice"],
  ["squeeze", [null, [-1, 0, -1]], "invalid-argument", "axis -1 is given twice"],
  ["conv", [[], null], "shape-mismatch", "the input has rank 0"],
  ["conv", [[1, 3, 8], null, { stride: [1, 1, 1] }], "shape-mismatch", "window of 3 axes"],
  ["conv", [null, [5, 2, 3], { groups: 2 }], "shape-mismatch", "5 outputs for 2 groups"],
  ["conv", [null, [4, 2, 0]], "shape-mismatch", "is 0"],
  ["conv", [null, null, { padding: "same", stride: 2 }], "invalid-argument", "stride of 1"],
  ["conv", [[1, 3, 8], [4, null, 3], { groups: 2 }], "shape-mismatch", "3 channels"],
  ["pool", [null, 2, { padding: 2 }], "invalid-argument", "half the window"],
  ["pool", [null, [2], { stride: [1, 1] }], "invalid-argument", "2 numbers"],
  ["conv", [[0, 2, 0], [2, 2, 1], { padding: "same" }], "shape-mismatch", "is 0"],
  ["einsum", ["é", [[2]]], "invalid-argument", "a-z"],
  ["conv", [[1, 1, 4], [1, 1, 1], { padding: "SAME" }], "invalid-argument", '"same"'],
  ["reshape", [[2], [-2]], "invalid-shape", "negative"],
  ["reshape", [[2], null], "invalid-shape", "array"],
  ["strides", [["n", 2]], "unknown-dimension", "[n, 2]"],
  ["expandDims", [Array(254).fill(1), 0], "limit-exceeded", "Rank 255"],
  ["concat", [[[LARGEST], [1]]], "limit-exceeded", "2^53"],
  ["reshape", [[2], [LARGEST, 2]], "limit-exceeded", "2^53"],
  ["strides", [[2, LARGEST, 2]], "limit-exceeded", "2^53"],
  ["permute", [["n".repeat(161)]], "limit-exceeded", "160"],
])("%s refuses bad input: %#", (name, args, code, text) => {
  expect(() => ops[name](...args)).toRefuse(code, text);
  expect(ops.matmul([2, 3], [3])).toEqual([2]);
});

test("takes large sizes, typed arrays, and many shapes", () => {
  expect(ops.reshape(BigInt64Array.of(2n ** 40n, 6n), Int32Array.of(-1, 2))).toEqual([
    3 * 2 ** 40,
    2,
  ]);
  expect(ops.index([LARGEST], [{ start: -(2 ** 31) }])).toEqual([2 ** 31]);
  expect(ops.index([5], [{ start: -LARGEST, stop: LARGEST }])).toEqual([5]);
  expect(ops.index([3], [{ step: LARGEST }])).toEqual([1]);
  expect(ops.index([LARGEST], [{ step: 2 }])).toEqual([2 ** 52]);
  expect(ops.pool([1, 1, 2 ** 40 + 1], 2, { ceil: true })).toEqual([1, 1, 2 ** 39 + 1]);
  expect(ops.concat(Array(100_000).fill([2, "n"]))).toEqual([200_000, "n"]);
  expect(ops.concat(Array(100_000).fill([2, 3]))).toEqual([200_000, 3]);
});
