// Where a clash's sizes were set, and which fix it gets.

import { check, formatDiagnostic } from "tensorspec/check";
import { checkProject } from "tensorspec/project";
import { edited } from "../support/models";

const findingsIn = async (files) =>
  (await checkProject(files, { entries: ["main.py"] })).files.flatMap((file) => file.diagnostics);

const net = (features, step) => `
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 16, 5)
        self.fc = nn.Linear(${features}, 10)
    def forward(self, x):
        x = self.conv(x)
        ${step}
        return self.fc(x)
y = Net()(torch.randn(4, 1, 9, 9))`;

const chain = (layers) => `y = nn.Sequential(${layers})(torch.randn(4, 1, 20, 20))`;

const residual = (padding) => `
x = torch.ones(2, 4, 9, 9)
y = x + nn.Conv2d(4, 4, 3, padding=${padding})(x)`;

const twoHeads = (flatten) => `
x = nn.Conv2d(1, 2, 3)(torch.ones(5, 1, 6, 6))${flatten}
mean = nn.Linear(32, 3)(x)
spread = nn.Linear(32, 3)(x)`;

const named = (width) => `
def make(inputs, hidden):
    return nn.Sequential(nn.Linear(inputs, hidden), nn.Linear(${width}, 2))
y = make(6, 8)(torch.ones(3, 6))`;

test.each([
  ["a wrong view", net(400, "x = x.view(-1, 200)"), net(400, "x = x.view(-1, 400)")],
  ["a right view", net(200, "x = x.view(-1, 400)"), net(400, "x = x.view(-1, 400)")],
  ["a view's count", net(400, "x = x.view(4, 300)"), net(400, "x = x.view(4, 400)")],
  [
    "a view by the wrong axis",
    net(400, "x = x.view(x.size(1), -1)"),
    net(400, "x = x.view(x.size(0), -1)"),
  ],
  ["a flattened batch", net(400, "x = x.flatten(0)"), net(400, "x = x.flatten(1)")],
  ["a flatten that is thrown away", net(400, "x.flatten(1)"), net(400, "x = x.flatten(1)")],
  [
    "a missing flatten and a wrong width",
    "body = nn.Conv2d(1, 8, 4, 4)\nhead = nn.Linear(100, 3)\ny = head(body(torch.randn(10, 1, 20, 20)))",
    "body = nn.Conv2d(1, 8, 4, 4)\nhead = nn.Linear(200, 3)\ny = head(body(torch.randn(10, 1, 20, 20)).flatten(1))",
  ],
  [
    "the same in a container",
    chain("nn.Conv2d(1, 8, 4, 4), nn.Linear(100, 3)"),
    chain("nn.Conv2d(1, 8, 4, 4), nn.Flatten(), nn.Linear(200, 3)"),
  ],
  ["a flatten that two layers miss", twoHeads(""), twoHeads(".flatten(1)")],
  [
    "a sample as a column",
    "x = torch.tensor([[0.5], [2.0], [1.0], [7.0]])\ny = nn.Linear(4, 9)(x)",
    "x = torch.tensor([[0.5], [2.0], [1.0], [7.0]])\ny = nn.Linear(4, 9)(x.T)",
  ],
  [
    "a transpose too many",
    "w = np.ones((4, 3))\ny = np.ones((7, 4)) @ w.T",
    "w = np.ones((4, 3))\ny = np.ones((7, 4)) @ w",
  ],
  [
    "a width that two later layers agree on",
    chain("nn.Conv2d(1, 6, 3), nn.BatchNorm2d(8), nn.Conv2d(8, 2, 3)"),
    chain("nn.Conv2d(1, 8, 3), nn.BatchNorm2d(8), nn.Conv2d(8, 2, 3)"),
  ],
  ["a window that shrinks a residual", residual(0), residual(1)],
  ["the wrong parameter", named("inputs"), named("hidden")],
])("%s has one fix, at its cause", (_, source, cured) => {
  const fixes = check(source).diagnostics.flatMap(({ fix }) => fix ?? []);
  expect(fixes.map((fix) => edited(source, fix))).toEqual([cured]);
});

test.each([
  {
    why: "two cures give different results",
    source: "x = torch.ones(2, 8)\ny = nn.Linear(8, 4)(x) + nn.Linear(8, 5)(x)",
    help: /to 4 in `nn.Linear\(8, 5\)`\. Or set .* to 5 in `nn.Linear\(8, 4\)`/,
  },
  {
    why: "it would only move the error",
    source: "a = np.ones((2, 3))\nb = a @ a\nc = b @ np.ones((7, 7))",
    help: /^$/,
  },
  {
    why: "it would hide the error in a branch",
    source:
      "import random\na = np.ones((2, 3))\nb = a @ a\nif random.random() < 0.5: b @ np.ones((7, 7))",
    help: /^$/,
  },
  {
    why: "class numbers need another loss",
    source: "s = nn.Linear(4, 10)(torch.ones(8, 4))\nnn.MSELoss()(s, torch.zeros(8).long())",
    help: /another loss/,
  },
  {
    why: "a width would be an image's side",
    source: "y = nn.Linear(100, 10)(torch.ones(4, 28, 28))",
    help: /flatten/,
  },
  {
    why: "the model before may be the wrong one",
    source: `make = nn.Sequential(nn.Conv2d(1, 1, 3), nn.Tanh())
judge = nn.Sequential(nn.Conv2d(1, 2, 3), nn.Flatten(), nn.Linear(72, 1))
y = judge(make(torch.ones(5, 1, 8, 8)))`,
    help: /^$/,
  },
])("there is no fix if $why", ({ source, help }) => {
  const [fault] = check(source).diagnostics;
  expect([fault.fix, fault.help ?? ""]).toEqual([undefined, expect.stringMatching(help)]);
});

test("an error that follows from a warned-about broadcast is cured there", () => {
  const { diagnostics } = check(`w = np.random.rand(5, 1)
miss = np.random.rand(5) - np.random.rand(5, 1)
back = miss.dot(w.T)
w += np.random.rand(5, 5)`);
  expect(diagnostics.map(({ fix }) => fix?.text)).toEqual([
    "np.random.rand(5)[:, None]",
    undefined,
    undefined,
  ]);
});

const BLOCKS = `from torch import nn
class Block(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, 3)
    def forward(self, x):
        return self.conv(x)`;

test("both sizes are shown where they were set, and the caller's argument is fixed", async () => {
  const [fault] = await findingsIn({
    "blocks.py": BLOCKS,
    "main.py": `import argparse, torch
from blocks import Block
parser = argparse.ArgumentParser()
parser.add_argument("--width", type=int, default=32)
first = Block(3, parser.parse_args().width)
second = Block(16, 64)
y = torch.nn.Sequential(first, second)(torch.ones(2, 3, 9, 9))`,
  });
  expect(formatDiagnostic(BLOCKS, fault).split("\n").slice(-3)).toEqual([
    "see blocks.py, line 5: `in_channels` is set here",
    "see main.py, line 4: 32 is set here",
    "see main.py, line 6: `inputs` is set to 16 here",
  ]);
  expect(fault.fix).toMatchObject({ text: "32", span: { file: "main.py", line: 6 } });
});

test("a size from a settings file is shown where it is read, and is left alone", async () => {
  const [fault] = await findingsIn({
    "sizes.json": '{"width": 5}',
    "main.py": `import json, torch
width = json.load(open("sizes.json"))["width"]
y = torch.ones(width) + torch.ones(7)`,
  });
  expect(fault.labels.at(-1)).toMatchObject({ text: "5 is set here", span: { line: 2 } });
  expect(fault.fix?.text).toBe("5");
});

test("two changes in two files are described", async () => {
  const [fault] = await findingsIn({
    "head.py": "from torch import nn\nhead = nn.Linear(100, 3)",
    "main.py":
      "import torch\nfrom head import head\nx = torch.nn.Conv2d(1, 8, 4, 4)(torch.ones(10, 1, 20, 20))\ny = head(x)",
  });
  expect([fault.fix, fault.help]).toEqual([
    undefined,
    expect.stringMatching(/`x.flatten\(1\)`\. Then set `in_features` to 200/),
  ]);
});

test("a console's line and a cell's last line show their results", async () => {
  expect(check(">>> x = torch.ones(6)\n>>> x.view(2, 3)\n>>> y = x").diagnostics).toEqual([]);
  const cells = ["import torch\nx = torch.ones(6)\nx.view(3, 2)\nx.view(2, 3)", "y = x"].map(
    (source) => ({ cell_type: "code", source }),
  );
  const { files } = await checkProject({ "a.ipynb": JSON.stringify({ cells, nbformat: 4 }) });
  expect(files[0].diagnostics.map(({ span }) => [span.cell, span.line])).toEqual([[1, 3]]);
});
