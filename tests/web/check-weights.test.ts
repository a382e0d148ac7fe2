import { readdirSync } from "node:fs";
import { formatSpec } from "tensorspec";
import { writeSafetensors } from "tensorspec/files";
import { checkProject } from "tensorspec/project";
import { expectAllAgree, projectPath, reference, referenceBytes } from "../support/reference";

const { head, cases } = reference("weights/loads");
const pathOf = (name) => projectPath("tests/reference/weights/files", name);
const FILES = {
  "net.py": referenceBytes("weights/net.py"),
  ...Object.fromEntries(
    readdirSync(pathOf(""))
      .filter((name) => name.includes("."))
      .map((name) => [name, referenceBytes(`weights/files/${name}`)]),
  ),
};

function findingsIn({ values, diagnostics, notes }) {
  const typeOf = (name) => formatSpec(values.findLast((each) => each.name === name));
  const gaps = notes.filter(({ code }) => code !== "needs-input").map(({ message }) => message);
  return { diagnostics, gaps, typeOf };
}

async function run(program, { files = {}, ...options } = {}) {
  const source = { ...FILES, ...files, "main.py": head + program };
  const result = await checkProject(source, { entries: ["main.py"], ...options });
  return { ...result, ...findingsIn(result.files[0]) };
}

/** A message names the first three, and counts the rest. */
function countIn(message, title) {
  const [, names = "", more = 0] =
    RegExp(`${title}: (".*?")(?: and (\\d+) more)?\\.( |$)`).exec(message) ?? [];
  return names ? names.split(", ").length + Number(more) : 0;
}

test("random programs get PyTorch's verdicts", async () => {
  const tail = "\ncounts = torch.ones(len(keys.missing_keys), len(keys.unexpected_keys))";
  const scripts = Object.fromEntries(
    cases.map((each, i) => [`${i}.py`, head + each.program + tail]),
  );
  const { files } = await checkProject({ ...FILES, ...scripts }, { entries: Object.keys(scripts) });
  expectAllAgree(cases, (each) => {
    const { diagnostics, gaps, typeOf } = findingsIn(files[cases.indexOf(each)]);
    const { message = "" } = diagnostics.find(({ severity }) => severity === "error") ?? {};
    const counts = message
      ? ["Missing keys", "Unexpected keys", "Size mismatches"].map((t) => countIn(message, t))
      : typeOf("counts");
    const lists = [each.missing, each.unexpected, each.resized ?? []];
    const lengths = lists.map((list) => list.length);
    const names = Array.from(message.matchAll(/"(.*?)"/g), ([, name]) => name);
    return [
      [counts, gaps, names.filter((name) => !lists.flat().includes(name))],
      [each.raises ? lengths : `float32[${lengths[0]}, ${lengths[1]}]`, [], []],
    ];
  });
}, 60_000);

test("a checkpoint's plain values keep their types, and a dot in a key is no nesting", async () => {
  const { typeOf, diagnostics } = await run(`
saved = torch.load("training.ckpt", weights_only=False)
whole = torch.tensor(saved["best.loss"])
counted = torch.ones(saved["epoch"], saved["args"].width, len(saved["optimizer"]["param_groups"]))
joined = torch.ones(saved["sizes"][0] + (1,) + tuple(saved["sizes"][1] + [5]))
inner = saved["model"]["fc.weight"]
saved["model.fc.weight"]`);
  expect(["whole", "counted", "joined", "inner"].map(typeOf)).toEqual([
    "float32[]",
    "float32[3, 4, 1]",
    "float32[2, 3, 1, 4, 5]",
    "float32[5, 4]",
  ]);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    '`saved` has no key "model.fc.weight".',
  ]);
});

test.each([
  ['Net().load_state_dict(torch.load("parallel.bin"))', /start with "module.", which DataParallel/],
  [
    'torch.compile(Net()).load_state_dict(torch.load("plain.pt"))',
    /model's names start with "_orig_mod."/,
  ],
  ['Net().load_state_dict(nn.ModuleDict({"a": nn.Sequential(Net())}).state_dict())', /with "a.0."/],
  ['Net().load_state_dict(torch.load("training.ckpt"))', /under the key "model"/],
  ['Net().load_state_dict(torch.load("training.ckpt"), strict=False)', /under the key "model"/],
  ['Net().load_state_dict(torch.load("whole.pt", weights_only=False))', /Pass its `state_dict/],
  ['Net().load_state_dict("plain.pt")', /pass what `torch.load` gives/],
  ['Net(width=6, vocab=3).load_state_dict(torch.load("plain.pt"))', /`vocab=7` and `width=4`/],
])("the likely cause is named: %s", async (program, help) => {
  expect((await run(program)).diagnostics.map((each) => each.help)).toEqual([
    expect.stringMatching(help),
  ]);
});

test.each([
  ["model = Net(num_classes=10)", "num_classes=5", "5"],
  ["CLASSES = 10\nmodel = Net(num_classes=CLASSES)", "CLASSES=5", "5"],
  ["model = (lambda **options: Net(**options))(num_classes=2)", "num_classes=5", "5"],
  ["model = Net(7, 16)", "width=4", "4"],
])("a size is fixed where it is set: %s", async (made, setting, text) => {
  const { diagnostics } = await run(`${made}\nmodel.load_state_dict(torch.load("plain.pt"))`);
  const [{ code, help, fix }] = diagnostics;
  expect([code, help, fix.text, fix.span.line]).toEqual([
    "shape-mismatch",
    `The weights seem to have been saved with \`${setting}\`.`,
    text,
    5,
  ]);
});

test("a file that the script saves is not the one on disk", async () => {
  const { diagnostics, gaps } = await run(`model = Net(width=6)
torch.save(model.state_dict(), "./plain.pt")
model.load_state_dict(torch.load("plain.pt"))
Net().load_state_dict(torch.load("plain.pt"))`);
  expect([diagnostics.map(({ span }) => span.line), gaps]).toEqual([[8], []]);
});

test.each([
  ["may have saved", 'if torch.rand(()) > 0.5:\n    torch.save(model.state_dict(), "plain.pt")'],
  ["saves under a name that is not known", "torch.save(model.state_dict(), input())"],
  ["copies over", 'import shutil\nshutil.copy("other.pt", "plain.pt")'],
])("a file that the script %s is not compared", async (_, writing) => {
  const { diagnostics, gaps } = await run(
    `model = Net(width=6)\n${writing}\nmodel.load_state_dict(torch.load("plain.pt"))`,
  );
  expect([diagnostics, gaps]).toEqual([[], [expect.stringMatching(/is not checked.*plain\.pt/)]]);
});

test("names from a file are only text", async () => {
  const names = ['"+exit()+"', "{} {0}", "é".repeat(500), "\\", "a\nb"];
  const tensor = { data: Float32Array.of(1), shape: [1] };
  for (const name of names) {
    const { diagnostics } = await run(
      'nn.Module().load_state_dict(safetensors.torch.load_file("odd.safetensors"))',
      { files: { "odd.safetensors": writeSafetensors({ [name]: tensor }) } },
    );
    expect(diagnostics[0].message).toContain(`keys: "${name.length > 120 ? "…" : name}".`);
  }
});

describe("the option `weights`", () => {
  const verdictOf = async (program, file) => {
    const { weights, ok } = await run(program, { weights: pathOf(file) });
    expect(ok).toBe(weights.verdict !== "differs");
    return `${weights.verdict} ${weights.model} ${weights.span.line - 4} ${weights.keys}`.trim();
  };

  test.each([
    ["model = Net()", "plain.pt", "fits Net 1"],
    ["model = Net()", "old.pth", "fits Net 1"],
    ["model = Net()", "whole.pt", "fits Net 1"],
    ["model = Net()", "sharded", "fits Net 1"],
    ["model = Net()", "training.ckpt", "fits Net 1 model"],
    ["model = Net(tied=True)", "tied.safetensors", "fits Net 1"],
    ["model = Net()", "tied.safetensors", "differs Net 1"],
    ["model = Net()", "uncounted.pt", "differs Net 1"],
    ["other = nn.Linear(2, 3)\nmodel = Net()", "parallel.bin", "differs Net 2"],
    ["model = nn.DataParallel(Net())", "parallel.bin", "fits DataParallel 1"],
    ["model = nn.DataParallel(Net())", "plain.pt", "fits Net 1"],
    ["a = Net(depth=3)\nb = Net()\nc = Net(width=6)", "plain.pt", "fits Net 2"],
    ["def main():\n    model = Net(vocab=3)\nmain()", "plain.pt", "differs Net 2"],
    ["class Own(Net): ...", "plain.pt", "fits Own 1"],
    ["def wide(): return Net(width=6)\ndef usual(): return Net()", "plain.pt", "fits Net 2"],
    ["import other\nmodel = Net()\nother.watch(model)", "plain.pt", "fits Net 2"],
    ["import other\nmodel = Net()\nmodel.fc = other.Head()", "plain.pt", "unknown Net 2"],
  ])("%j against %s", async (program, file, verdict) => {
    expect(await verdictOf(program, file)).toBe(verdict);
  });

  test("a misfit has its fix", async () => {
    const { diagnostics } = await run("Net(num_classes=2)", { weights: FILES["plain.pt"] });
    expect(diagnostics[0].fix.text).toBe("5");
  });

  test.each([
    ["x = torch.ones(2)", {}, /no PyTorch model was found in main.py/],
    ["class Own(Net):\n    def __init__(self, size): ...", {}, /add a line that builds it/],
    [
      "class Part(nn.PReLU): ...\nclass Own(Net):\n    def __init__(self, size): ...",
      {},
      /add a line/,
    ],
    ["model = Nett()", {}, /main.py has an error in line 5/],
    ["Net()", { entries: ["main.py", "net.py"] }, /one script, but there are 2/],
    ["Net()", { weights: pathOf("sharded/model-00001-of-00002.safetensors") }, /one shard/],
    ["Net()", { weights: writeSafetensors({}) }, /holds no tensor/],
  ])("is refused for %j", async (program, options, reason) => {
    await expect(run(program, { weights: FILES["plain.pt"], ...options })).rejects.toThrow(reason);
  });
});
