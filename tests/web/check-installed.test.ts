// Installed packages, whose own source is followed. Those here are made up, and shaped like the
// real ones. tests/reference/installed holds the checker against the real transformers and timm.

import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { writeSafetensors } from "tensorspec/files";
import { checkProject } from "tensorspec/project";
import { saveIn } from "../support/folders";
import { LARGE, TIMM, TRANSFORMERS } from "../support/packages";
import { marksFrom, marksIn } from "../support/projects";

async function expectMarks(main, packages, source = { "main.py": main }) {
  const result = await checkProject(source, { entries: ["main.py"], sitePackages: [packages] });
  const marks = marksIn({ "main.py": main });
  expect(marksFrom(result, marks)).toEqual(marks);
  return result.files[0];
}

describe("a large package", () => {
  const withPart = (part) => ({
    ...LARGE,
    "zoo/part.py": `import torch\nfrom torch import nn\n${part}`,
  });
  const using = (lines) => `import torch\nfrom zoo import part\n${lines}`;

  test("gives its names through imports, stars and a list for type checkers", () =>
    expectMarks(
      `import torch, zoo
from zoo import *
a = zoo.Wide()(torch.ones(2, 3))  # float32[2, 40]
b = zoo.narrow(5)(torch.ones(2, 3))  # float32[2, 5]
c = zoo.lazy.Deep()(torch.ones(2, 3))  # float32[2, 7]
d = Wide()(torch.ones(1, 3))  # float32[1, 40]`,
      LARGE,
    ));

  test("keeps a module that was first imported within a branch", () =>
    expectMarks(
      `import random, torch, zoo
if random.random() > 0.5:
    zoo.Wide()
y = zoo.Wide()(torch.ones(2, 3))  # float32[2, 40]`,
      LARGE,
    ));

  test("knows that a neighbour is not installed", () =>
    expectMarks(
      using("y = torch.ones(part.WIDTH)  # float32[2]"),
      withPart("try:\n    import absent\n    WIDTH = 1\nexcept ImportError:\n    WIDTH = 2"),
    ));

  test("is not followed if few of its files are about models", async () => {
    const tools = Object.fromEntries(
      Object.entries(LARGE).map(([name, text]) => [name, name.includes("filler") ? "" : text]),
    );
    await expectMarks("import torch, zoo\nzoo.Wide()(torch.ones(2, 9))  # note: skipped", tools);
  });

  test.each([
    { why: "a clash of sizes", body: "return x @ torch.ones(4)", code: "shape-mismatch" },
    {
      why: "its refusal of a size",
      body: "if x.shape[0] != 4: raise ValueError('no')",
      code: "raised",
    },
    { why: "its assertion of a size", body: "assert len(x) == 4", code: "raised" },
  ])("reports $why at the project's call, and says where", async ({ body, code }) => {
    const { diagnostics } = await expectMarks(
      using(`part.run(torch.ones(3))  # error: ${code}`),
      withPart(`def run(x):\n    ${body}`),
    );
    expect(diagnostics[0].help).toContain("zoo/part.py, line 4");
  });

  test.each([
    { why: "an empty registry", body: "return {}['model']" },
    { why: "a missing attribute", body: "return nn.Linear(1, 1).absent" },
    { why: "a raise that no size decides", body: "raise RuntimeError('not set up')" },
    { why: "an undefined name", body: "return absent(x)" },
    { why: "a recursion with no end", body: "return run(x)" },
    {
      why: "too much work",
      body: "return [[[i for i in range(999)] for j in range(999)] for k in range(999)] and run(x)",
    },
  ])("makes a note of $why, and goes on", ({ body }) =>
    expectMarks(
      using("part.run(torch.ones(3))  # note: skipped\ny = torch.ones(2) + 1  # float32[2]"),
      withPart(`def run(x):\n    ${body}`),
    ),
  );

  test("does not take a branch that it misreads for one that never runs", () =>
    expectMarks(
      using("y = part.run(torch.ones(3)) + torch.ones(9)  # note: skipped"),
      withPart("def run(x):\n    return x.sum().item() > 0 and nn.Linear(1, 1).absent or x"),
    ));

  test("forgets a model that it has half rebuilt", async () => {
    const main = using(
      "model = torch.nn.Sequential(torch.nn.Linear(3, 4))\npart.widen(model)\nmodel(torch.ones(9))",
    );
    const part = withPart("def widen(model):\n    model[0] = {}['wider']");
    const { ok, complete } = await checkProject({ "main.py": main }, { sitePackages: [part] });
    expect({ ok, complete }).toEqual({ ok: true, complete: false });
  });
});

test("timm's model is found by name, with its published settings", () =>
  expectMarks(
    `import timm, torch
images = torch.ones(2, 3, 8, 8)
a = timm.create_model("plain_k5")(images)  # float32[2, 10, 4, 4]
b = timm.create_model("plain_k5.other", pretrained=True)(images)  # float32[2, 21, 4, 4]
c = timm.create_model("former_name", num_classes=3)(images)  # float32[2, 3, 4, 4]
timm.create_model("absent")(images)  # note: skipped`,
    TIMM,
  ));

describe("transformers", () => {
  const START = `import torch
from transformers import AutoModel, ToyConfig, ToyForCausalLM, ToyModel
ids = torch.ones(2, 5, dtype=torch.long)\n`;

  test("runs an architecture's own file", () =>
    expectMarks(
      `${START}model = ToyForCausalLM(ToyConfig(width=6, words=11))
output = model(ids, attention_mask=ids, output_hidden_states=True)
scores = output.logits  # float32[2, 5, 11]
layers = torch.stack(output.hidden_states)  # float32[3, 2, 5, 6]
first = model(ids, return_dict=False)[0]  # float32[2, 5, 11]
tied = model.state_dict()["lm_head.weight"]  # float32[11, 6]
count = torch.ones(model.num_parameters())  # float32[150]
model.resize_token_embeddings(13)
more = model(ids).logits  # float32[2, 5, 13]
model(ids, attention_mask=ids[:, :3])  # error: shape-mismatch
output.pooler_output  # error: missing-attribute`,
      TRANSFORMERS,
    ));

  describe("from_pretrained", () => {
    const CONFIG = '{"model_type": "toy", "width": 4, "words": 9, "dtype": "bfloat16"}';
    const SNAPSHOT = "hub/models--some--toy/snapshots/c0ffee";
    const before = process.env.HF_HUB_CACHE;
    let base;
    beforeEach(() => {
      base = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
      process.env.HF_HUB_CACHE = path.join(base, "hub");
    });
    afterEach(() => {
      rmSync(base, { recursive: true });
      if (before === undefined) delete process.env.HF_HUB_CACHE;
      else process.env.HF_HUB_CACHE = before;
    });
    const expectOnDisk = async (main, files) => {
      await saveIn(base, { "project/main.py": START + main, ...files });
      return expectMarks(START + main, TRANSFORMERS, path.join(base, "project"));
    };

    test("reads the cache, through its links", async () => {
      const cache = "hub/models--some--toy";
      await saveIn(base, { [`${cache}/blobs/1`]: CONFIG, [`${SNAPSHOT}/README.md`]: "" });
      symlinkSync("../../blobs/1", path.join(base, SNAPSHOT, "config.json"));
      await expectOnDisk('y = AutoModel.from_pretrained("some/toy")(ids)[0]  # bfloat16[2, 5, 4]', {
        [`${cache}/refs/main`]: "c0ffee",
      });
    });

    test("reads nothing there but models", () =>
      expectOnDisk(
        'y = AutoModel.from_pretrained("/hugging-face/datasets--toy")  # note: skipped',
        { "hub/datasets--toy/config.json": CONFIG },
      ));

    test("holds a folder's weights to the sizes that it is given", () => {
      const weight = { dtype: "float32", shape: [9, 4], data: new Float32Array(36) };
      return expectOnDisk(
        `y = ToyForCausalLM.from_pretrained("toy", dtype=torch.float32)(ids)[0]  # float32[2, 5, 9]
ToyForCausalLM.from_pretrained("toy", words=12, ignore_mismatched_sizes=True)
ToyForCausalLM.from_pretrained("toy", words=12)  # error: shape-mismatch`,
        {
          "project/toy/config.json": CONFIG,
          "project/toy/model.safetensors": writeSafetensors({ "embed_tokens.weight": weight }),
        },
      );
    });
  });
});
