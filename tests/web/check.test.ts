import { check, formatDiagnostic, listFunctions } from "tensorspec/check";

const INPUTS =
  "x: float32[batch, seq, 64]\na: float32[n]\nb: float32[m]\nsq: float32[8, 8]\nids: int32[n]\n";
const run = (lines) => check(INPUTS + lines);
const blamed = (source, { span }) => source.slice(span.start, span.end);

test.each([
  ["tf.reshape(x, [-1, 64])", ["batch*seq", 64]],
  ["tf.reshape(x, [batch, -1])", ["batch", "64*seq"]],
  ["tf.concat([a, b], 0)", ["n + m"]],
  ["tf.pad(tf.tile(a, [2]), [[0, 1]])", ["2*n + 1"]],
  ["tf.reshape(tf.zeros([n + 1, m + 1]), [-1, n + 1])", ["m + 1", "n + 1"]],
  ["x[1:3, 1:, -1]", [2, "seq - 1"]],
  ["a[:5000]", [5000]],
  ["tf.concat([a, b], 0)[n:]", ["m"]],
  ["a[::2]", [null]],
  ["a[:m]", [null]],
  ["tf.zeros([512, 64])[:seq]", [null, 64]],
  ["tf.zeros([512, 64])[-seq:]", [null, 64]],
  ["tf.zeros([512, 64])[seq - 1]", [64]],
  ["a + len([print(f'{a.shape}')])", ["n"]],
  ["tf.concat([a[::2], a[1::2]], 0) + a", ["n"]],
  ["tf.reshape(x, x.shape[:-1] + [4, 16])", ["batch", "seq", 4, 16]],
  ["tf.reshape(x, tf.concat([tf.shape(x)[:1], [-1]], 0))", ["batch", "64*seq"]],
  ["tf.zeros([1] * len(x.shape.as_list()))", [1, 1, 1]],
  ["x[x[..., 0] > 0]", [null, 64]],
])("%s has the shape %j", (expression, shape) => {
  const { values, diagnostics } = run(`y = ${expression}`);
  expect([diagnostics, values.at(-1).name, values.at(-1).shape]).toEqual([[], "y", shape]);
});

test.each([
  {
    line: "y = tf.exp(x * a) + 1",
    span: "x * a",
    code: "shape-mismatch",
    says: /`x` is float32\[batch, seq, 64\] and `a` is float32\[n\]/,
  },
  {
    line: "y = x - tf.reduce_mean(x, -1)",
    span: "x - tf.reduce_mean(x, -1)",
    code: "shape-mismatch",
    says: /\[:, :, None\].*keepdims/,
  },
  {
    line: "y = x @ x",
    span: "x @ x",
    code: "shape-mismatch",
    says: /tf.matmul\(x, x, transpose_b=True\)/,
  },
  {
    line: "y = a + ids",
    span: "a + ids",
    code: "dtype-mismatch",
    says: /tf.cast\(ids, tf.float32\)/,
  },
  { line: "y = tf.log(a)", span: "tf.log", code: "unsupported", says: /tf.math.log/ },
  {
    line: "y = tf.reduce_summ(a)",
    span: "tf.reduce_summ",
    code: "unsupported",
    says: /tf.reduce_sum\b/,
  },
  {
    line: "y = tf.reduce_sum(a, keepdim=True)",
    span: "tf.reduce_sum(a, keepdim=True)",
    code: "invalid-argument",
    says: /keepdims/,
  },
  { line: "y = idz + idz", span: "idz", code: "undefined-name", says: /`ids`/ },
  { line: "y: flaot32[2]", span: "y: flaot32[2]", code: "unknown-dtype", says: /float32/ },
  { line: "y = (a > 0) and a", span: "(a > 0) and a", code: "shape-mismatch", says: /&/ },
  {
    line: "for i in range(3):\n    y = a + b\n    y = y + i",
    span: "a + b",
    code: "shape-mismatch",
    says: /n against m/,
  },
  { line: "y = tf.add(a,", span: "(", code: "syntax", says: /never closed/ },
  {
    line: "y = ids / 255.0",
    span: "ids / 255.0",
    code: "dtype-mismatch",
    says: /tf.cast\(ids, tf.float32\)/,
  },
  { line: "y = a.reshape(-1)", span: "a.reshape", code: "unsupported", says: /tf.reshape/ },
  {
    line: "u: float32(k, 3)\ny = u[:k]",
    span: "(",
    code: "syntax",
    says: /square brackets/,
  },
  { line: "y = a +", span: "+", code: "syntax", says: /Expected a value/ },
  { line: "y = 'abc", span: "'abc", code: "syntax", says: /never closed/ },
])("blames $span, once, and goes on", ({ line, span, code, says }) => {
  const source = `${INPUTS}${line}\nz = y * 2\nlast = a`;
  const { ok, diagnostics, values } = check(source);
  expect([ok, diagnostics.map((each) => [blamed(source, each), each.code])]).toEqual([
    false,
    [[span, code]],
  ]);
  expect(`${diagnostics[0].message} ${diagnostics[0].help}`).toMatch(says);
  expect(values.map(({ name }) => name)).toEqual(["x", "a", "b", "sq", "ids", "last"]);
});

test.each([
  "x - tf.reduce_mean(x, -1)",
  "(a + 1) * tf.zeros([n, 3])",
  "sq[:4] + tf.zeros([8, 4])",
  "ids * a",
])("the fix for %s works", (expression) => {
  const source = `${INPUTS}y = ${expression}`;
  const [{ help, labels }] = check(source).diagnostics;
  const fix = /`(.*?)`/.exec(help)[1];
  const { span } = labels.find((label) =>
    fix.replace(/^tf\.(cast|transpose)\(/, "").startsWith(blamed(source, label)),
  );
  expect(check(source.slice(0, span.start) + fix + source.slice(span.end)).diagnostics).toEqual([]);
});

test.each([
  ["tf.reduce_sum(tf.zeros([n, 3]), 1, keepdims=True) - a", "column-against-vector"],
  ["sq - 2 * tf.reduce_max(sq, axis=1)", "misaligned-reduction"],
  ["a == b", "incomparable-shapes"],
  ["a * (a > 0)", "times-bool"],
  ["a[:, None] - a", undefined],
  ["tf.exp(2 * tf.expand_dims(a, 1)) - a", undefined],
  ["tf.reshape(a, [-1, 1]) - a", undefined],
  ["sq - tf.reduce_max(sq, axis=0)", undefined],
  ["sq - tf.reduce_max(sq, axis=1)[:, None]", undefined],
  ["tf.transpose(sq) / tf.reduce_sum(sq, 1)", undefined],
  ["(a > 0) * (a < 1)", undefined],
])("%s gets the warning %s", (expression, code) => {
  const { ok, diagnostics } = run(`y = ${expression}`);
  expect([ok, diagnostics.map((each) => each.code)]).toEqual([true, code ? [code] : []]);
});

// From programs recorded with other seeds; each answer is TensorFlow's.
test.each([
  ["x: float32[4]\ny = tf.zeros([tf.shape(x)[0] / 2])", [2]],
  ["x: int64[4, 0, None, 8]\ny = tf.reshape(x, [-1, 4])", [0, 4]],
  ["x: float32[2, 4]\ny = False == x", [2, 4]],
  [
    "x: float32[6, None]\nz = x != tf.ones([1, 3])\ny = tf.reshape(z, [2, tf.shape(z)[0], 3])",
    [2, null, 3],
  ],
  [
    "x: float32[4, 5, 2]\nk: int64[None, 5]\ny = tf.nn.sparse_softmax_cross_entropy_with_logits(k, x)",
    [4, 5],
  ],
  ["x: float32[None, 8]\ny = tf.nn.softmax_cross_entropy_with_logits(tf.ones([8, 8]), x)", [8]],
  ["x: int32[5, None]\ny = tf.reshape(x, [7])", "error"],
  ["x: int32[None]\ny = tf.range(x.shape[0])", "error"],
  ["x: float32[1, 4]\ny = tf.reshape(x, [2, 0, -1])", "error"],
  ["x: float32[3, 4]\ny = tf.einsum('...i,...i', x, x)", "error"],
])("%j gives %j", (source, want) => {
  const { ok, values } = check(source);
  expect(ok ? values.at(-1).shape : "error").toEqual(want);
});

test("a half-typed declaration does not hide a later one", () => {
  expect(check("u: float32[k,\nv: float32[k]").values).toMatchObject([{ name: "v", shape: ["k"] }]);
});

test("offers no fix that would only hide the mistake", () => {
  expect(run("y = x[:, 1:] - x").diagnostics[0].help).toBeUndefined();
  expect(run("y = tf.reduce_mean(a * (a > 0))").diagnostics[1].help).toMatch(/before multiplying/);
});

test("reports gradient axes and trainability", () => {
  const { broadcasts, values } = check(
    "x: float32[batch, 3]\nb: float32[3]\nu: float32[None, 3]\ny = x + b > 0\nz = u + u",
  );
  expect(broadcasts).toMatchObject([
    { operands: [["batch", 3], [3]], shape: ["batch", 3], gradientAxes: [[], [0]] },
    { shape: [null, 3], gradientAxes: null },
  ]);
  expect(values.map(({ trainable }) => trainable)).toEqual([true, true, true, false, true]);
});

test("spans hold in pasted text", () => {
  const source = "\uFEFF    größe: float32[批次, 3]  # 😀\r\n\r\n    y = größe + größe[0, :2]\r\n";
  const { values, diagnostics } = check(source);
  expect([blamed(source, values[0]), values[0].shape]).toEqual(["größe", ["批次", 3]]);
  expect([blamed(source, diagnostics[0]), diagnostics[0].span]).toMatchObject([
    "größe + größe[0, :2]",
    { line: 3, column: 9 },
  ]);
});

test("formats a diagnostic", () => {
  const source = "pred: float32[batch, 1]\ntarget: float32[batch]\nloss = tf.square(pred - target)";
  expect(formatDiagnostic(source, check(source).diagnostics[0]).split("\n")).toEqual([
    expect.stringMatching(
      /^warning\[column-against-vector\]: `pred - target` is \[batch, batch\]: both sides stretch/,
    ),
    "3 | loss = tf.square(pred - target)",
    "  |                  ^^^^ float32[batch, 1]",
    "  |                         ^^^^^^ float32[batch]",
    "help: Did you mean `target[:, None]`?",
  ]);
});

test.each([
  { why: "tiling", line: "a = tf.tile(a, [tf.shape(a)[0] + m])\n" },
  { why: "squaring", line: "n = n * n + 1\na = tf.zeros([n])\n" },
  { why: "a huge literal", line: `a = tf.zeros([${"9".repeat(400)}, 2 ** 9999][:1])\n` },
])("$why ends in an unknown size", ({ line }) => {
  const { ok, values } = run(line.repeat(100));
  expect([ok, values.at(-1).shape]).toEqual([true, [null]]);
});

test.each([
  { why: "rank", lines: "a = a[None]\n".repeat(300) },
  { why: "a list that doubles", lines: `l = [1]\n${"l = [l, l]\n".repeat(100)}` },
  { why: "a repeated list", lines: "l = [1] * 10 ** 12" },
  { why: "pieces", lines: "l = tf.unstack(tf.zeros([10 ** 12]))" },
  { why: "total work", lines: `l = [1] * 100000\n${"l + l\n".repeat(1000)}` },
])("$why ends at a limit, which is no error", ({ lines }) => {
  const { ok, complete, notes } = run(lines);
  expect([ok, complete, notes.map(({ code }) => code)]).toEqual([
    true,
    false,
    expect.arrayContaining(["limit-exceeded"]),
  ]);
});

test("a sum of 100,000 terms needs no stack", () => {
  expect(run(`y = a${" + a".repeat(100_000)}`).values.at(-1).shape).toEqual(["n"]);
});

test("every listed function can be named", () => {
  const names = listFunctions().flatMap((each) => each.names);
  expect(names).toContain("tf.nn.softmax");
  expect(check(names.join("\n")).diagnostics).toEqual([]);
});

test.each([
  ["def f(x):\n  return x.T\ny = f(a)", ["x.T [3,2]"]],
  ["def f(x):\n  return x, 1, x[0]\ny = f(a)", ["x [2,3]", "x[0] [3]"]],
  ["print(a.shape, a[0])", ["a [2,3]", "a[0] [3]"]],
  ['print(f"now {a.sum(0).size()}")', ["a.sum(0) [3]"]],
  ["a.shape", ["a [2,3]"]],
  ["a.view(a.shape[1], -1)", ["a.view(a.shape[1], -1) [3,2]"]],
  ["class C: pass\nc = C()\nc.w = a", ["c.w [2,3]"]],
  ["n = a.shape[0]", []],
])("types what gets no name: %j", (code, want) => {
  const source = `a = torch.zeros(2, 3)\n${code}`;
  const found = check(source).expressions.map(
    ({ span, shape }) => `${source.slice(span.start, span.end)} [${shape}]`,
  );
  expect(found).toEqual(want);
});
