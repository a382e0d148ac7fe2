import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { writeSafetensors } from "tensorspec/files";
import { expectRefusal, installedCommand } from "../../support/command";
import { notebookOf } from "../../support/notebooks";
import { referenceBytes } from "../../support/reference";

const { start, finish, run, runInShell, jsonOf, save, pathOf, listing } = installedCommand();

const model = (size) => `import torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(${size}, 2)
    def forward(self, x):
        return self.fc(x)
`;
const TRAIN = "import torch\nfrom model import Net\ny = Net()(torch.zeros(8, 4))\n";
const BROKEN = { "model.py": model(5), "train.py": TRAIN };
const PARTIAL = "import cv2\nx = np.zeros(3)\ny = cv2.blur(x) + x";
const read = (name) => readFileSync(pathOf(name), "utf8");
const shapeIn = ([{ values }]) => values[0]?.shape;

test("one file's imports are followed, and places are named from the working folder", async () => {
  await save({ "app/model.py": model(5), "app/train.py": TRAIN, "app/setup.py": "" });
  const { out, status } = await run(["check", pathOf("app/train.py")]);
  expect(status).toBe(1);
  expect(out).toMatch(/^app\/model.py:7:16: error.*\n7 \| +return self.fc\(x\)\n/);
  expect(out).toMatch(/called from app\/train.py:3:5\nfix: app\/model.py:5:35: /);
  expect(await jsonOf("check app/train.py --json")).toMatchObject([
    { file: "app/train.py", diagnostics: [] },
    { file: "app/model.py", diagnostics: [{ calls: [{ file: "app/train.py" }] }] },
  ]);
});

test.each([
  ["a marked folder", { "p/.git": "" }, "p/pkg/sub", "a.py"],
  ["the working folder", {}, "p", "pkg/sub/a.py"],
  ["the folder above the top package", { "other/x": "" }, "other", "../p/pkg/sub/a.py"],
])("the root may be %s", async (_, more, folder, file) => {
  await save({
    "p/pkg/__init__.py": "",
    "p/pkg/sizes.py": "N = 6",
    "p/pkg/sub/__init__.py": "",
    "p/pkg/sub/a.py": "from pkg.sizes import N\nx = np.ones(N)",
    ...more,
  });
  const { out } = await runInShell(
    `cd ${folder} && ${pathOf("../node_modules/.bin/tensorspec")} check ${file} --json`,
  );
  expect([JSON.parse(out)[0].file, shapeIn(JSON.parse(out))]).toEqual([file, [6]]);
});

test("what follows -- is the script's, and replaces the settings' arguments", async () => {
  await save({
    "pyproject.toml": '[tool.tensorspec]\nentries = ["a.py"]\nargs = ["--types", "5"]',
    "a.py": "import sys\nx = np.ones(len(sys.argv))",
    "b.py": "x = (",
  });
  const shapes = [];
  for (const rest of ["", " -- --format 7 -- -", " --"]) {
    const files = await jsonOf(`check . --json${rest}`);
    shapes.push([files.length, ...shapeIn(files)]);
  }
  expect(shapes).toEqual([
    [1, 3],
    [1, 5],
    [1, 1],
  ]);
});

test.each([
  [{}, [], 1],
  [{ CONDA_PREFIX: "conda" }, [], 2],
  [{ CONDA_PREFIX: "conda", VIRTUAL_ENV: "windows" }, [], 3],
  [{ VIRTUAL_ENV: "removed" }, [], 1],
  [{ VIRTUAL_ENV: "windows" }, ["--site-packages", "given", "--site-packages", "conda"], 4],
])("installed packages with %j and %j", async (variables, options, size) => {
  await save({
    "a.py": "from dep import N\nx = np.ones(N)",
    ".venv/lib/python3.12/site-packages/dep.py": "import torch\nN = 1",
    "conda/lib/python3.9/site-packages/dep.py": "import torch\nN = 2",
    "windows/Lib/site-packages/dep.py": "import torch\nN = 3",
    "given/dep.py": "import torch\nN = 4",
  });
  const env = { VIRTUAL_ENV: "", CONDA_PREFIX: "", ...variables };
  const { out } = await finish(start(["check", "a.py", "--json", ...options], env));
  expect(JSON.parse(out)).toMatchObject([{ file: "a.py", values: [{ shape: [size] }] }]);
});

test("standard input and a shell's pipe may be notebooks, but a named pipe is not opened", async () => {
  await save({ saved: notebookOf("np.ones(2) + np.ones(3)") });
  expect((await run("check -", read("saved"))).out).toMatch(/^<stdin>:cell 1:1:1: error/);
  const piped = await runInShell("cat saved | ../node_modules/.bin/tensorspec check /dev/stdin");
  expect(piped.out).toMatch(/^\/dev\/stdin:cell 1:1:1: error/);
  execFileSync("mkfifo", [pathOf("a.py")]);
  expectRefusal(await run("check a.py"), "not a plain file");
});

test("in a folder, a bad file hides no other", async () => {
  await save({ ...BROKEN, "old/gbk.py": Buffer.from("# \xd6\xd0", "latin1") });
  expect(await run("check .")).toMatchObject({
    status: 2,
    err: "tensorspec: old/gbk.py is not UTF-8 text. Save it as UTF-8.\n",
    out: expect.stringContaining("1 error and 0 warnings in 2 files."),
  });
});

describe("the verdict", () => {
  test.each([
    ["x = np.zeros(3)", "Checked 1 of 1 tensor line.", true],
    [PARTIAL, "Checked 1 of 2 tensor lines.", false],
    ["#".repeat(2 ** 20 + 1), "Some code was not checked.", false],
  ])("is green only if all was checked: %#", async (source, words, isGreen) => {
    await save({ "a.py": source, "terminal.cjs": "process.stdout.isTTY = true;" });
    const env = { NO_COLOR: "", TERM: "xterm", NODE_OPTIONS: "--require ./terminal.cjs" };
    const { out, status } = await finish(start(["check", "a.py"], env));
    expect([status, out.includes(words), out.includes("\x1b[32m")]).toEqual([0, true, isGreen]);
  });

  test("--min-coverage fails below its figure, or if that is not known", async () => {
    await save({ "a.py": PARTIAL, "long.py": "#".repeat(2 ** 20 + 1) });
    expect((await run("check a.py --min-coverage 50")).status).toBe(0);
    expect(await run("check a.py --min-coverage 50.5 --quiet")).toMatchObject({
      status: 1,
      out: "Coverage is 50%, and --min-coverage asks for 50.5%.\n",
    });
    expect((await run("check . --min-coverage 1 --json")).status).toBe(1);
  });

  test("--quiet prints only errors and warnings", async () => {
    await save({ ...BROKEN, "a.py": PARTIAL });
    expect(await run("check a.py --quiet")).toMatchObject({ status: 0, out: "" });
    const { out } = await run("check . --quiet");
    expect([/error\[/.test(out), /note:|Checked/.test(out)]).toEqual([true, false]);
  });
});

describe("--fix", () => {
  test("edits the other file, shows how, keeps its mode, and checks again", async () => {
    await save(BROKEN);
    chmodSync(pathOf("model.py"), 0o777);
    const { out, status } = await run("check train.py --fix");
    expect(out).toMatch(/^fixed: model.py:5:35: .*\n {2}- 5\n {2}\+ 4\n\n0 errors/);
    expect([
      status,
      read("model.py"),
      statSync(pathOf("model.py")).mode & 0o777,
      listing(),
    ]).toEqual([0, model(4), 0o777, ["model.py", "train.py"]]);
  });

  test("keeps a symbolic link, and leaves standard output to the JSON", async () => {
    await save({ "real.txt": model(5), "train.py": TRAIN });
    symlinkSync("real.txt", pathOf("model.py"));
    const { out, err } = await run("check train.py --fix --json");
    expect([JSON.parse(out)[1].ok, err.startsWith("fixed: ")]).toEqual([true, true]);
    expect([read("real.txt"), lstatSync(pathOf("model.py")).isSymbolicLink()]).toEqual([
      model(4),
      true,
    ]);
  });

  test.each([
    ["read-only", (file) => chmodSync(file, 0o444)],
    ["hard links", (file) => linkSync(file, `${file}.twin`)],
  ])("declines with a reason: %s", async (words, prepare) => {
    await save(BROKEN);
    prepare(pathOf("model.py"));
    const { out, status } = await run("check train.py --fix");
    expect(out).toMatch(new RegExp(`^not fixed: model.py:5:35: .*\n.*${words}`));
    expect([status, read("model.py")]).toEqual([1, model(5)]);
  });
});

describe("in CI", () => {
  const NAME = "::error a,b%.py";
  const HOSTILE = { [NAME]: 'raise ValueError("50% {0} [a](b) ##[error]x")' };

  test("no line of plain output or JSON is a workflow command", async () => {
    await save(HOSTILE);
    for (const options of [[], ["--json"], ["--format", "sarif"]]) {
      const { out } = await run(["check", ".", ...options]);
      expect(out).toContain("50%");
      expect(out).not.toMatch(/^\s*::|##\[/m);
    }
  });

  test("--format github gives one escaped command for each finding", async () => {
    await save({ ...BROKEN, ...HOSTILE, "n.ipynb": notebookOf("pass", "x = (") });
    const env = { GITHUB_WORKSPACE: pathOf(".") };
    const { out, status } = await finish(
      start(["check", ".", "--format", "github", "--quiet"], env),
    );
    expect([status, ...out.trimEnd().split("\n")]).toEqual([
      1,
      expect.stringMatching(
        /^::error title=[^,]+,file=%3A%3Aerror a%2Cb%25.py,line=1,.*::.*50%25 /,
      ),
      expect.stringMatching(
        /^::error title=tensorspec \(shape-mismatch\),file=model.py,line=7,endLine=7,col=16,endColumn=26::.*%0Afix: .*%0Atrain.py:3:5: called from here$/,
      ),
      expect.stringMatching(/^::error title=[^,]+,file=n.ipynb::n.ipynb:cell 2:/),
    ]);
  });

  test("--format sarif gives regions, calls and fixes, and escapes what SARIF reads", async () => {
    await save({ ...BROKEN, ...HOSTILE });
    const { version, runs } = await jsonOf("check . --format sarif --quiet");
    const [hostile, mismatch] = runs[0].results;
    const at = (uri, region) => ({ physicalLocation: { artifactLocation: { uri }, region } });
    expect([version, runs[0].tool.driver.rules]).toEqual([
      "2.1.0",
      [{ id: "raised" }, { id: "shape-mismatch" }],
    ]);
    expect(hostile.message.text).toContain("{{0}} \\[a\\](b)");
    expect(hostile.locations).toMatchObject([at("%3A%3Aerror%20a%2Cb%25.py", { startLine: 1 })]);
    expect(mismatch).toMatchObject({
      level: "error",
      locations: [at("model.py", { startLine: 7, startColumn: 16, endLine: 7, endColumn: 26 })],
    });
    expect(mismatch.relatedLocations.at(-1)).toMatchObject(at("train.py", { startLine: 3 }));
    expect(mismatch.fixes[0].artifactChanges[0].replacements).toEqual([
      {
        deletedRegion: { startLine: 5, startColumn: 35, endLine: 5, endColumn: 36 },
        insertedContent: { text: "4" },
      },
    ]);
  });
});

test("--layers lists a model once, though its last batch is short, and gives its totals", async () => {
  await save({
    "model.py": model(4),
    "train.py": `${TRAIN.replace(/y = .*/, "net = Net().half()")}
for x in torch.zeros(10, 4).half().split(8):
    net(x)
net(torch.zeros(1, 4).half())`,
  });
  const { out } = await run("check train.py --layers --quiet");
  expect(out).toMatch(/parameters\nnet .*\n {2}fc .*\nTotal for net: 10 parameters, 20 B\n\n$/);
});

describe("--weights", () => {
  const net = (line) => ({
    "app/pyproject.toml": "",
    "app/net.py": `${referenceBytes("weights/net.py")}\n${line}\n`,
    "last.ckpt": referenceBytes("weights/files/training.ckpt"),
  });

  test.each([
    ["", 0, /^last.ckpt fits the Net of app\/net.py:7:7, with its weights under \["model"\].\n$/],
    ["Net(width=6)", 1, /`width=4`.*\nlast.ckpt does not fit the Net of app\/net.py:\d+:1.\n$/s],
    ["Net().fc = nn.LazyLinear(5)", 2, /^Whether last.ckpt fits the Net of .* is not known.\n$/],
  ])("takes a file outside the root, for %j", async (line, wanted, words) => {
    await save(net(line));
    const { out, status } = await run("check app/net.py --weights last.ckpt --quiet");
    expect([status, out]).toEqual([wanted, expect.stringMatching(words)]);
  });

  test("--fix makes the model fit", async () => {
    await save(net("Net(num_classes=2)"));
    expect((await run("check app/net.py --weights last.ckpt --fix")).status).toBe(0);
    expect(read("app/net.py")).toContain("\nNet(num_classes=5)");
  });

  test.each([
    ["empty.py --weights last.ckpt", "no PyTorch model was found in empty.py"],
    ["app/net.py --weights absent.pt", "absent.pt does not exist"],
    ["app/net.py empty.py --weights last.ckpt", "one script"],
  ])("refuses %s", async (words, reason) => {
    await save({ ...net(""), "empty.py": "" });
    expectRefusal(await run(`check ${words}`), reason);
  });

  test.each(["text", "github"])("a file's names stay text in the format %s", async (format) => {
    const name = "\n::error::x\x1b[2J##[error]";
    const weights = writeSafetensors({ [name]: { data: Float32Array.of(1), shape: [1] } });
    await save({ ...net(""), "odd.safetensors": weights });
    const { out } = await run(`check app/net.py --weights odd.safetensors --format ${format}`);
    expect(out).toContain("␊::error::x␛[2J");
    expect(out).not.toMatch(/^(::error::x|(?!::).*##\[)/m);
  });
});
