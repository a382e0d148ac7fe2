import { runInNewContext } from "node:vm";
import { checkFunctionArgumentCount, isFlat } from "tensorspec/graph";
import { expectAllAgree, reference } from "../support/reference";

const recorded = reference("tensorflow/signatures");

test("argument counts, as TensorFlow answers", () => {
  expectAllAgree(
    recorded.argument_count,
    ({ required, defaults, varargs, supplied, infeed, result }) => {
      const queue = infeed === null ? null : { numberOfTupleElements: infeed };
      return [
        checkFunctionArgumentCount(
          { required, optional: defaults, variadic: varargs },
          supplied,
          queue,
        ),
        result,
      ];
    },
  );
});

test("flatness, as TensorFlow answers, with a string as one value", () => {
  expectAllAgree(recorded.is_flat, ({ value, flat, upstream_bugs }) => [
    isFlat(value),
    flat || Boolean(upstream_bugs),
  ]);
  expect([new Map(), [Object.create(null)], [new Float32Array(2), new Date()]].map(isFlat)).toEqual(
    [false, false, true],
  );
});

// Evaluated from text, so that no compiler tidies them first.
test.each([
  ["x => x", 1, 1],
  ["async x => (x, x)", 1, 1],
  ["async => 0", 1, 1],
  ["() => {}", 0, 0],
  ["async (a, b,) => 0", 2, 2],
  ["(function* /* (x) */ name(a, /* b, */ c // d)\n) {})", 2, 2],
  ["(a, b = [1, 2], c = ')', d = /[,)]/, e = 4 / 2 / 1) => 0", 1, 5],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text.
  ["(a = `,${(x, y) => `)`}`, b = { c: 1, d() {} }) => 0", 0, 2],
  ["({ a = 1, b }, [c, ...d]) => 0", 2, 2],
  ["(a = 1, b) => 0", 2, 2],
  ["(a, ...rest) => 0", 1, Infinity],
  ["({ async *method(a, b = 2) {} }).method", 1, 2],
  ["({ [String('k', 1)](a) {} }).k", 1, 1],
  ["({ 'a(b'(x, y) {} })['a(b']", 2, 2],
  ["({ class(a) {} }).class", 1, 1],
  ["new (class { #p(a, b) {} f = this.#p })().f", 2, 2],
])("reads the parameters of %s", (source, least, most) => {
  const fn = runInNewContext(source);
  const counts = [0, 1, 2, 3, 4, 5, 6];
  expect(counts.filter((count) => checkFunctionArgumentCount(fn, count) === null)).toEqual(
    counts.filter((count) => count >= least && count <= most),
  );
});

test.each([Math.max, ((a) => a).bind(null), runInNewContext("(class extends Object(Map) {})")])(
  "asks for a signature for %p",
  (fn) => {
    expect(() => checkFunctionArgumentCount(fn, 1)).toRefuse(
      "invalid-argument",
      "Pass a signature",
    );
  },
);
