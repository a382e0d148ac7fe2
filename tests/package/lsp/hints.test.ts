import { installedServer, MODEL, TRAIN } from "../../support/language-server";

const start = installedServer();

async function opened(text, others = {}, options = {}) {
  const editor = await start({ "a.py": text, ...others }, options);
  editor.open("a.py");
  return editor;
}

describe("hints", () => {
  test("a model's file shows the shapes that the scripts give it, and follows them", async () => {
    const editor = await start({
      "nets/__init__.py": "from .model import (\n    Net,\n)\n",
      "nets/model.py": MODEL,
      "train.py": TRAIN.replace("from model", "from nets"),
    });
    editor.open("nets/model.py");
    expect(await editor.hints("nets/model.py")).toEqual({
      10: "float32[8, 4]",
      11: "float32[8, 4]",
    });
    editor.open("train.py");
    expect(await editor.hints("train.py")).toEqual({ 5: "float32[8, 16]", 6: "float32[8, 4]" });
    editor.replace("train.py", "8, 16", "3, 5, 16");
    await editor.until(() => editor.refreshes > 0);
    expect(await editor.hints("nets/model.py")).toMatchObject({ 10: "float32[3, 5, 4]" });
  });

  test("a script that imports by a string counts too", async () => {
    const train = TRAIN.replace(
      "from model import Net",
      "import importlib; Net = importlib.import_module('mod' + 'el').Net",
    );
    const editor = await start({ "model.py": MODEL, "train.py": train });
    editor.open("model.py");
    expect(await editor.hints("model.py")).toMatchObject({ 10: "float32[8, 4]" });
  });

  test("a line shows all its types, and a long one is cut after a whole type", async () => {
    const editor = await opened(`import torch
a, b = torch.ones(2), torch.arange(3)
for n in (1, 2):
    c = torch.ones(n)
for n in range(100, 110):
    d = torch.ones(n, 1000, 1000, 1000)
e: float32[batch, 3]
`);
    expect(await editor.hints("a.py")).toEqual({
      2: "float32[2], int64[3]",
      4: "float32[1] | float32[2]",
      6: "float32[100, 1000, 1000, 1000] | …",
    });
    const line = (line) => ({ start: { line, character: 0 }, end: { line, character: 99 } });
    expect(await editor.rawHints("a.py", line(5))).toMatchObject([
      { tooltip: expect.stringContaining("float32[102, ") },
    ]);
  });

  test("half-typed code keeps the hints of the other lines, until it parses again", async () => {
    const editor = await opened(
      "import torch\na = torch.ones(2, 3)\nb = a.T\nc = b[0]\nd = a * 2\n",
    );
    await editor.hints("a.py");
    editor.replace("a.py", "b = a.T", "b = a.reshape(\n");
    expect(await editor.hints("a.py")).toEqual({
      2: "float32[2, 3]",
      5: "float32[2]",
      6: "float32[2, 3]",
    });
    editor.replace("a.py", "reshape(", "reshape(1, 6)");
    expect(await editor.hints("a.py")).toMatchObject({ 3: "float32[1, 6]", 5: "float32[6]" });
  });

  test("they are kept at each key that leaves a line unfinished, in the model's file too", async () => {
    const editor = await start({
      "model.py": MODEL,
      "train.py": `${TRAIN}best = scores.argmax(1)\n`,
    });
    editor.open("model.py");
    editor.open("train.py");
    await editor.hints("model.py");
    await editor.hints("train.py");
    let line = "scores = net(data)";
    for (const next of [
      "",
      "n",
      "net",
      "net.",
      "net.f",
      "net.forward",
      "net.forward(",
      "net.forward(da",
    ]) {
      editor.replace("train.py", line, `scores = ${next}`);
      line = `scores = ${next}`;
      const [script, model] = [await editor.hints("train.py"), await editor.hints("model.py")];
      if (/^$|\.$|\(/.test(next))
        expect([next, script[7], model[10]]).toEqual([next, "int64[8]", "float32[8, 4]"]);
    }
  });

  test("none is kept once a line that parses has changed too", async () => {
    const editor = await opened("n = 2\ny = np.ones(n)\nz = y * 2\n");
    await editor.hints("a.py");
    editor.replace("a.py", "ones(n)", "ones(n) +");
    expect(await editor.hints("a.py")).toEqual({ 3: "float64[2]" });
    editor.replace("a.py", "n = 2", "n = 7");
    expect(await editor.hints("a.py")).toEqual({});
  });

  test.each([
    {
      why: "a module that is no entry",
      script: "train.py",
      from: "nets",
      more: { "pyproject.toml": '[tool.tensorspec]\nentries = ["train.py"]' },
    },
    { why: "its own package", script: "nets/train.py", from: ".", more: {} },
  ])("a script may reach the model through $why", async ({ script, from, more }) => {
    const editor = await start({
      "nets/__init__.py": "from .model import Net",
      "nets/model.py": MODEL,
      [script]: TRAIN.replace("from model", `from ${from}`),
      ...more,
    });
    editor.open("nets/model.py");
    expect(await editor.hover("nets/model.py", "h = ")).toBe("float32[8, 4]");
  });

  test("a file that is opened half-typed has the hints that don't need that line", async () => {
    const editor = await opened("import torch\na = torch.ones(2)\nb = a.\nc = a[None]\n");
    expect(await editor.hints("a.py")).toEqual({ 2: "float32[2]", 4: "float32[1, 2]" });
  });
});

describe("hover", () => {
  test("gives the type of any expression", async () => {
    const editor = await opened(`import torch
x = torch.ones(2, 3)
rows, name = x.shape[0], "fc"
y = (x.T @ x).sum(0) * 2 + x
pair = x.chunk(2)
def twice(value):
    return value * 2
twice(x); twice(x[0])
`);
    for (const [part, type] of [
      ["x = ", "float32[2, 3]"],
      ["T @", "float32[3, 2]"],
      ["@", "float32[3, 3]"],
      ["sum", "float32[3]"],
      ["* 2 +", "float32[3]"],
      ["+ x", "float32[2, 3]"],
      ["shape", "tuple: (2, 3)"],
      ["rows", "int: 2"],
      ["name", 'str: "fc"'],
      ["pair", "tuple: (float32[1, 3], float32[1, 3])"],
      ["value)", "float32[2, 3]\nfloat32[3]"],
      ["import", undefined],
    ])
      expect([part, await editor.hover("a.py", part)]).toEqual([part, type]);
  });

  test("gives a layer's parameters, also when they are made at its first call", async () => {
    const keras = "import keras\ndense = keras.layers.Dense(3)\ndense(keras.Input((5,)))\n";
    const editor = await opened(MODEL, { "train.py": TRAIN.replace("model", "a"), "k.py": keras });
    expect(await editor.hover("a.py", "fc(x)")).toBe(
      "Linear, with 68 parameters\n  weight: float32[4, 16]\n  bias: float32[4]",
    );
    expect(await editor.hover("a.py", "x):")).toBe("float32[8, 16]");
    editor.open("k.py");
    expect(await editor.hover("k.py", "dense")).toBe(
      "Dense, with 18 parameters\n  kernel: float32[5, 3]\n  bias: float32[3]",
    );
  });

  test("says why a value is unknown", async () => {
    const editor = await opened(`import torch, mystery
raw = mystery.load()
later = raw + 1
bad = torch.ones(2) + torch.ones(3)
after = bad * 2
def idle(image):
    return image.mean()
`);
    expect(await editor.hover("a.py", "later")).toMatch(/^unknown\n\nFrom a\.py:\d: .*`mystery/);
    expect(await editor.hover("a.py", "after")).toMatch(/From a\.py:4: This follows from an error/);
    expect(await editor.hover("a.py", "mean")).toMatch(/no call of `idle`/);
  });

  test("is answered though another file is opened or saved meanwhile", async () => {
    const editor = await opened("x = np.ones(2)");
    const hover = editor.hover("a.py", "x");
    editor.open("b.py", "");
    editor.tell("textDocument/didSave", { textDocument: { uri: editor.uriOf("a.py") } });
    expect(await hover).toBe("float64[2]");
  });

  test("says that a type is for a guess", async () => {
    const editor = await opened(MODEL);
    expect(await editor.hover("a.py", "h = ")).toMatch(/^float32\[\w+, 4\]\n\n.*guess/);
  });

  test("keeps the user's text from becoming Markdown", async () => {
    const capabilities = { textDocument: { hover: { contentFormat: ["markdown"] } } };
    const text = "import numpy as np\nx = np.load('`![a](b)<img>.npy')\ns = '\\n```\\n# hi'\n";
    const editor = await opened(text, {}, { params: { capabilities } });
    const outsideCode = (await editor.hover("a.py", "x =")).replace(/```.*?```|`[^`]*`|\\./gs, "");
    expect(await editor.hover("a.py", "x =")).toContain("img");
    expect(outsideCode).not.toMatch(/[[\]<>`]/);
    expect((await editor.hover("a.py", "s =")).split("\n")).toHaveLength(3);
  });
});
