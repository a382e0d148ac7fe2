// torchvision's models and Keras's applications, against what the real ones hold and give.

import { createHash } from "node:crypto";
import { check } from "tensorspec/check";
import { reference } from "../support/reference";

const recorded = reference("ready-made/torchvision");
const IMPORTS = "import torch\nfrom torch import nn\nfrom torchvision import models\n";

const digest = (lines) => createHash("sha256").update(lines.join("\n")).digest("hex").slice(0, 12);
const typeOf = ({ dtype, shape }) => `${dtype}[${shape}]`;
const partsIn = (layers) => layers.filter(({ depth }) => depth > 0);

describe.each(recorded.models.filter((each) => each.runs))("$call", (model) => {
  const making = `${IMPORTS}model = models.${model.call}.eval()\n`;

  test("has the real parts, which give the real types", () => {
    const runs = recorded.inputs.map((shape) => {
      const { ok, complete, layers } = check(`${making}model(torch.empty(${shape}))`);
      if (!ok) return null;
      expect([complete, layers[0].parameters]).toEqual([true, model.parameters]);
      const lines = partsIn(layers).map(
        (row) => `${row.name} ${row.kind} ${typeOf(row.outputs[0])}`,
      );
      return digest([...new Set(lines)].sort());
    });
    expect(runs).toEqual(model.runs);
  });

  test("has the real state_dict", () => {
    // Each tensor goes through a layer that is named after its key.
    const { layers } = check(`${making}state = model.state_dict()
[nn.Sequential({key: nn.Identity()})(state[key]) for key in state]`);
    const lines = layers
      .filter(({ kind }) => kind === "Identity")
      .map((row) => `${row.name} ${typeOf(row.inputs[0])}`);
    expect([lines.length, digest(lines)]).toEqual([model.keys, model.state]);
  });
});

test.each(recorded.models.filter((each) => !each.runs))("$call is refused", ({ call }) => {
  expect(check(`${IMPORTS}models.${call}`).ok).toBe(false);
});

test.each(Object.entries(recorded.weights))("%s crop as the real ones do", (name, sides) => {
  const lines = Object.keys(sides).map(
    (member) => `x = models.${name}.${member}.transforms()(torch.empty(3, 700, 900))`,
  );
  const { values } = check(IMPORTS + lines.join("\n"));
  expect(values.map(({ shape }) => shape)).toEqual(
    Object.values(sides).map((side) => [3, side, side]),
  );
});

test.each(recorded.others)("%s is reported as unchecked", (name) => {
  const { ok, values, notes } = check(`${IMPORTS}y = models.${name}()(torch.empty(2, 3, 8, 8))`);
  expect([ok, values, notes[0].message]).toEqual([true, [], expect.stringContaining(name)]);
});

test.each(["resnet152", "densenet201", "efficientnet_b7"])(
  "a training loop of %s is checked, and its head is fixed, within the limit of steps",
  (name) => {
    const { diagnostics, notes } =
      check(`${IMPORTS}from torch.utils.data import DataLoader, TensorDataset
data = TensorDataset(torch.randn(100, 3, 224, 224), torch.randint(5, (100,)))
device = "cuda" if torch.cuda.is_available() else "cpu"
model = nn.Sequential(models.${name}(weights="DEFAULT"), nn.Linear(100, 5)).to(device)
optimizer = torch.optim.SGD(model.parameters(), 0.1)
for epoch in range(30):
    for phase in ["train", "test"]:
        model.train(phase == "train")
        for x, y in DataLoader(data, 16):
            loss = nn.functional.cross_entropy(model(x.to(device)), y.to(device))
            loss.backward()`);
    expect([diagnostics.map(({ fix }) => fix?.text), notes]).toEqual([["1000"], []]);
  },
);

test.each([
  ["vgg11", "classifier[6]", "4096"],
  ["vit_b_32", "heads", "768"],
  ["convnext_tiny", "classifier[2]", "768"],
  ["densenet121", "classifier", "1024"],
  ["mobilenet_v3_small", "classifier[3]", "1024"],
])("a wrong new head on %s is fixed", (name, head, width) => {
  const [{ message, fix }] = check(`${IMPORTS}model = models.${name}()
model.${head} = nn.Linear(100, 5)
model(torch.empty(2, 3, 224, 224))`).diagnostics;
  expect([message, fix.text]).toEqual([expect.stringContaining("`input` is"), width]);
});

test("a fault inside a model is not put down to the call's first argument", () => {
  const { labels } = check(`${IMPORTS}model = models.resnet18(True)
model(torch.empty(2, 1, 64, 64))`).diagnostics[0];
  expect(labels.map(({ text }) => text)).toEqual([
    "float32[2, 1, 64, 64]",
    "the layer is made here",
  ]);
});

test("a model keeps its parts when it is made late in a long run", () => {
  const names = "vgg19 densenet121 mobilenet_v2 mobilenet_v3_large efficientnet_b5 convnext_small";
  const lines = `${"resnet152 ".repeat(8)}${names} efficientnet_v2_s vit_l_32`
    .split(" ")
    .map((name) => `y = models.${name}()(torch.empty(2, 3, 224, 224))`);
  expect(check(IMPORTS + lines.join("\n")).complete).toBe(true);
});

test("a fix for an application changes an argument that it has", () => {
  const fixes = [
    "np.zeros((4, 32, 32, 3)), np.zeros((4, 10))",
    "np.zeros((4, 64, 64, 3)), np.zeros((4, 100))",
  ].map(
    (data) =>
      check(`import keras, numpy as np
model = keras.applications.ResNet50(weights=None, input_shape=(32, 32, 3), classes=100)
model.compile(loss="categorical_crossentropy")
model.fit(${data})`).diagnostics[0].fix.text,
  );
  expect(fixes).toEqual(["10", "(64, 64, 3)"]);
});

test.each(reference("ready-made/keras"))("keras.applications.%s", (call, ...real) => {
  const { ok, layers, notes } = check(`import keras\nmodel = keras.applications.${call}`);
  const [row] = layers;
  if (call.startsWith("NASNet") && notes.length > 0)
    return expect(call).not.toMatch(/\(\d+, \d+, /);
  expect(ok ? [row.name, row.inputs[0].shape, row.outputs[0].shape, row.parameters] : []).toEqual(
    real,
  );
});
