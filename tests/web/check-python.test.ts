// The checker as an interpreter: what it computes, and what it does with what it cannot know.

import { check } from "tensorspec/check";
import { reference } from "../support/reference";

const blamed = (source, { span }) => source.slice(span.start, span.end);
const lastShape = (source) => {
  const { values, diagnostics } = check(source);
  expect([diagnostics, values.at(-1).name]).toEqual([[], "last"]);
  return values.at(-1).shape;
};

test.each(
  reference("python/cases").cases.map((each) => ({
    ...each,
    title: each.source.split("\n")[0],
  })),
)("computes as Python does: $title", ({ source, sizes }) => {
  expect(lastShape(`${source}\nlast = tf.zeros([int(size) for size in sizes])`)).toEqual(sizes);
});

const UNKNOWNS = "import settings\nx: float32[n, 3]\n";

test.each([
  ["arms that agree", "if settings.flag:\n  y = x\nelse:\n  y = x * 2", ["n", 3]],
  ["arms that differ", "y = x if settings.flag else x[:, :2]", ["n", null]],
  ["an early return", "def f():\n  if settings.flag: return x\n  return x[:1]\ny = f()", [null, 3]],
  ["an arm that raises", "y = x[:1]\nif settings.flag:\n  y = x\n  raise ValueError()", [1, 3]],
  ["a loop that keeps a shape", "y = x\nfor _ in range(settings.steps): y = y * 2", ["n", 3]],
  ["a loop that grows one", "y = x\nwhile settings.go(): y = tf.concat([y, x], 1)", ["n", null]],
  ["a very long loop", "y = x\nfor _ in range(10**9): y = y + 1", ["n", 3]],
  [
    "a change inside an object",
    "box = [x]\nif settings.flag: box[0] = x[:, :2]\ny = box[0]",
    ["n", null],
  ],
])("keeps what is certain after %s", (_, lines, shape) => {
  expect(lastShape(`${UNKNOWNS}${lines}\nlast = y`)).toEqual(shape);
});

test("nested loops that each walk a long array stay within the limit of steps", () => {
  const source = `
active = np.zeros((10000, 1000))
for noise in range(5):
  for epoch in range(10):
${"    idle = sum(sum(active == 0))\n".repeat(16)}
last = sum(active)`;
  expect(lastShape(source)).toEqual([1000]);
});

test("an error is traced through the calls that led to it", () => {
  const source = [
    "def inner(a): return a @ a",
    "def outer(a): return inner(a + 1)",
    "y = outer(tf.zeros([2, 3]))",
  ].join("\n");
  const [error, ...others] = check(source).diagnostics;
  expect([others, blamed(source, error)]).toEqual([[], "a @ a"]);
  expect(error.calls.map((span) => blamed(source, { span }))).toEqual([
    "outer(tf.zeros([2, 3]))",
    "inner(a + 1)",
  ]);
});

test("a value has one entry for each type that it takes", () => {
  const { values } = check("for n in (1, 2, 1):\n  y = tf.zeros([n])");
  expect(values.map(({ shape }) => shape)).toEqual([[1], [2]]);
});

test("what is not modelled is a note, and never a fault", () => {
  const source = `${UNKNOWNS}y = settings.apply(x)\nz = y @ y + x`;
  const { ok, complete, diagnostics, notes } = check(source);
  expect([ok, complete, diagnostics]).toEqual([true, false, []]);
  expect(notes.map((note) => [note.code, blamed(source, note)])).toEqual([
    ["skipped", "settings.apply(x)"],
  ]);
});

test.each([
  ["x: float32[n, 3]\nassert x.shape[1] == 4", "raised"],
  ["def f(): raise ValueError('no')\nf()", "raised"],
  ["def f(a): pass\nf(1, 2)", "invalid-argument"],
])("%j is stopped by %s", (source, code) => {
  expect(check(source).diagnostics.map((each) => each.code)).toEqual([code]);
  expect(lastShape("last = tf.zeros([2])")).toEqual([2]);
});

test.each([
  "while True: pass",
  "def f(n): return f(n + 1)\nf(0)",
  "def f(n): return n and f(n - 1) + f(n - 1)\nf(60)",
  "class A:\n  def __getattr__(self, name): return self.other\nA().x",
])("giving up on %j is a note", (source) => {
  const { diagnostics, complete, notes } = check(source);
  expect([diagnostics, complete, notes.map(({ code }) => code)]).toEqual([
    [],
    false,
    ["limit-exceeded"],
  ]);
  expect(lastShape("last = tf.zeros([2])")).toEqual([2]);
});
