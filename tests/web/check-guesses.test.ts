// Models that nobody calls, and inputs that are declared in ways that Python passes over.

import { formatSpec } from "tensorspec";
import { check } from "tensorspec/check";
import { checkProject } from "tensorspec/project";

const net = (parameters, layers, inputs, body) => `
import torch
from torch import nn
class Net(nn.Module):
    def __init__(self, ${parameters}):
        super().__init__()
        ${layers}
    def forward(self, ${inputs}):
        ${body.join("\n        ")}
`;

const findingsOf = ({ diagnostics }) => diagnostics.map((each) => `${each.severity} ${each.code}`);
const typeOf = ({ values }, name) => formatSpec(values.findLast((each) => each.name === name));

test.each([
  {
    why: "a convolution implies an image",
    source: net("", "self.a = nn.Conv2d(3, 8, 3, padding=1)", "x", ["y = self.a(x)"]),
    want: "float32[batch, 8, height, width]",
  },
  {
    why: "an embedding implies ids",
    source: net("n, d", "self.a = nn.Embedding(n, d)", "x", ["y = self.a(x)"]),
    want: "float32[batch, seq, d]",
  },
  {
    why: "a recurrent layer has its steps first",
    source: net("", "self.a = nn.GRU(4, 6)", "x", ["y, _ = self.a(x)"]),
    want: "float32[seq, batch, 6]",
  },
  {
    why: "a default is used",
    source: net("classes=7", "self.a = nn.Linear(4, classes)", "x", ["y = self.a(x)"]),
    want: "float32[batch, 7]",
  },
  {
    why: "settings give their names, and a count of layers",
    source: net(
      "config",
      "self.a = nn.ModuleList(nn.Linear(config.n_embd, config.n_embd) for _ in range(config.depth))",
      "x",
      ["b, t, c = x.size()", "for layer in self.a: x = layer(x)", "y = x"],
    ),
    want: "float32[batch, seq, n_embd]",
  },
  {
    why: "some image fills the rows of a view",
    source: net("", "self.a = nn.Conv2d(1, 4, 5)", "x", ["y = self.a(x).view(-1, 2304)"]),
    want: "float32[batch, 2304]",
  },
  {
    why: "labels have another rank and dtype than scores",
    source: net("", "pass", "x, labels", [
      "y = nn.functional.nll_loss(x, labels, reduction='none')",
    ]),
    want: "float32[batch]",
  },
  {
    why: "an input may be a list",
    source: net("", "self.a = nn.Linear(4, 2)", "pair", ["x, mask = pair", "y = self.a(x)"]),
    want: "float32[batch, 2]",
  },
  {
    why: "a batch may be fixed",
    source: net("", "pass", "x", ["y = x.view(64, 10) @ torch.ones(10, 2)"]),
    want: "float32[64, 2]",
  },
  {
    why: "a Keras builder's shape is the one that its layers take",
    source: `import keras
def build(shape, units):
    x = keras.Input(shape)
    y = keras.layers.Dense(units)(keras.layers.GlobalAveragePooling2D()(x))
    return keras.Model(x, y)`,
    want: "float32[?, units]",
  },
])("$why", ({ source, want }) => {
  const result = check(source);
  expect([findingsOf(result), typeOf(result, "y"), result.complete]).toEqual([[], want, false]);
  expect(result.notes.map(({ code }) => code)).toEqual(["needs-input"]);
});

test.each([
  {
    why: "no input suits these widths",
    source: net("", "self.a, self.b = nn.Linear(8, 256), nn.Linear(128, 10)", "x", [
      "return self.b(self.a(x))",
    ]),
    want: ["error shape-mismatch"],
  },
  {
    why: "no argument suits these widths",
    source: net("d", "self.a, self.b = nn.Linear(d, 4 * d), nn.Linear(d, d)", "x", [
      "return self.b(self.a(x))",
    ]),
    want: ["error shape-mismatch"],
  },
  {
    why: "equal arguments suit these",
    source: net("d, e", "self.a = nn.Linear(d, e)", "x", ["return x + self.a(x)"]),
    want: [],
  },
  {
    why: "only the defaults clash",
    source: net("d=4, e=8", "self.a, self.b = nn.Linear(2, d), nn.Linear(e, 2)", "x", [
      "return self.b(self.a(x))",
    ]),
    want: ["warning shape-mismatch"],
  },
  {
    why: "a join is wrong for an image with a batch",
    source: net("", "self.a, self.b = nn.Conv2d(3, 8, 1), nn.Conv2d(20, 1, 1)", "x", [
      "y = self.a(x)",
      "return self.b(torch.cat([y, y], 1))",
    ]),
    want: ["warning shape-mismatch"],
  },
  {
    why: "a stride leaves a shortcut equal only for one pixel",
    source: net("", "self.a = nn.Conv2d(3, 3, 3, 2, 1)", "x", ["return x + self.a(x)"]),
    want: ["warning unlikely-size"],
  },
  {
    why: "a U-Net's halves are equal for even sides",
    source: net("", "self.a = nn.ConvTranspose2d(3, 3, 2, 2)", "x", [
      "return torch.cat([x, self.a(nn.functional.max_pool2d(x, 2))], 1)",
    ]),
    want: [],
  },
  {
    why: "a raise may follow from our guess",
    source: net("kind", "raise ValueError(kind)", "x", ["return x + 1"]),
    want: [],
  },
  {
    why: "data that is not defined hides no fault",
    source: "net = nn.Sequential(nn.Linear(4, 8), nn.Linear(6, 2))\nnet(images)",
    want: ["error undefined-name", "error shape-mismatch"],
  },
])("$why", ({ source, want }) => {
  expect(findingsOf(check(source))).toEqual(want);
});

test("a warning says what was guessed", () => {
  const source = net("", "self.a = nn.Conv2d(3, 8, 1)", "x", [
    "return self.a(x).flatten(2).transpose(1, 2) @ torch.ones(5, 2)",
  ]);
  expect(check(source).diagnostics[0].message).toContain("`x` is float32[batch, 3, height, width]");
});

test("the call that a note offers has the one size of image that suits", () => {
  const layers = "self.a, self.b = nn.Conv2d(1, 4, 5), nn.Linear(4 * 36 * 36, 2)";
  const source = net("", layers, "x", ["return self.b(self.a(x).flatten(1))"]);
  expect(check(source).notes[0].fix.text.trim().split("\n")).toEqual([
    'x: "float32[batch, 1, 40, 40]" = torch.zeros([2, 1, 40, 40])',
    "output = Net()(x)",
  ]);
});

test("a model is not guessed at if any script calls it, in whatever order", async () => {
  const { files } = await checkProject({
    "a_model.py": net("d", "self.a = nn.Linear(d, 2)", "x", ["y = self.a(x)"]),
    "train.py": "import torch\nfrom a_model import Net\nNet(3)(torch.ones(5, 3))",
  });
  expect([files[0].values.map(formatSpec), files[0].notes]).toEqual([["float32[5, 2]"], []]);
});

test("a part is tried within its model, with the model's sizes", async () => {
  const { files } = await checkProject({
    "a_part.py": net("d", "self.a = nn.Linear(d, d)", "x", ["y = self.a(x)"]),
    "whole.py": "import a_part\ndef whole():\n    return a_part.Net(6)",
  });
  expect(files[0].values.map(formatSpec)).toEqual(["float32[batch, 6]"]);
});

test("a tensor of unknown dtype is listed by its shape", () => {
  const { values, shapes } = check("import store\nx = np.reshape(store.read(), (40, 15))");
  expect([values, shapes.map(({ shape, span }) => [span.line, shape])]).toEqual([
    [],
    [[2, [40, 15]]],
  ]);
});

describe("a declaration that Python passes over", () => {
  const head = "import torch, store\n";
  const tail = "\ny = x @ torch.ones(3, 2)";

  test.each([
    "# x: float32[n, 3]",
    'x: "float32[n, 3]"',
    'x: "float32[n, 3]" = store.read()',
    'x: "float32[n, 3]" = torch.ones(5, 3)',
    "x = store.read()  # type: float32[n, 3]",
    "x = store.read()  # x: float32[n, 3]",
    "# x: float32[n, 3]\r\nx = store.read()",
    "# x: float32[n, 3]\nx, labels = store.read()",
    "x = store.read()\n# x: float32[n, 3]  # the rows",
  ])("%j", (declaration) => {
    expect(typeOf(check(head + declaration + tail), "y")).toBe("float32[n, 2]");
  });

  test.each([
    "x = torch.ones(5, 3)  # type: float32[n, 4]",
    "x = torch.ones(5, 3)\n# x: float32[n, 4]",
    'x: "float32[n, 4]" = torch.ones(5, 3)',
    "x = torch.ones(5, 3)\n# x: float32[n, 4] at first, and see: this[",
  ])("does not overrule what is known: %j", (declaration) => {
    expect(typeOf(check(head + declaration + tail), "y")).toBe("float32[5, 2]");
  });

  test.each([
    "def f(x: float32[n, 3]):",
    'def f(x: "float32[n, 3]"):',
    "def f(x):  # x: float32[n, 3]",
    'def f(x):\n    """Projects."""\n    # x: float32[n, 3]',
  ])("checks a function that nobody calls: %j", (line) => {
    const result = check(`${head}${line}\n    y = x @ torch.ones(3, 2)`);
    expect([typeOf(result, "y"), result.complete]).toEqual(["float32[n, 2]", true]);
  });
});

test.each([
  "@tf.function(input_signature=[spec])\ndef f(x):",
  "class M(tf.Module):\n  @tf.function(input_signature=[spec])\n  def f(self, x):",
])("an input_signature is a call: %j", (head) => {
  const source = `spec = tf.TensorSpec([None, 3])\n${head}\n    return x @ tf.ones([4, 2])`;
  expect(findingsOf(check(source))).toEqual(["error shape-mismatch"]);
});

test("an uncalled function's argument may be a tensor", () => {
  const source = `def attend(query, key):
    return nn.Softmax(-1)(torch.matmul(query, key.T))`;
  expect(findingsOf(check(source))).toEqual([]);
});

test.each([
  ["*", []],
  ["-", ["warning column-against-vector"]],
])("a column %s a vector, both of unknown size", (symbol, findings) => {
  const source = `import torch\na: float32[None, 1]\nb: float32[None]\nc = a ${symbol} b`;
  expect(findingsOf(check(source))).toEqual(findings);
});

test.each([
  { why: "one is written for the other", guard: "pass", want: ["warning unlikely-size"] },
  { why: "the model says that they must be", guard: "assert width == hidden", want: [] },
])("two arguments that must be equal: $why", ({ guard, want }) => {
  const layers = `${guard}; self.a = nn.Linear(4, width); self.b = nn.Linear(hidden, 2)`;
  const source = net("width, hidden", layers, "x", ["return self.b(self.a(x))"]);
  expect(findingsOf(check(source))).toEqual(want);
});
