// Where a project's files come from, which of them run, and what is never read.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { checkProject } from "tensorspec/project";
import { saveIn } from "../support/folders";

let base;
let root;
beforeEach(() => {
  base = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
  root = path.join(base, "project");
});
afterEach(() => rmSync(base, { recursive: true }));

const namesOf = ({ files }) => files.map(({ file }) => file);
const shapesOf = ({ files }) => files[0].values.map(({ shape }) => shape);
const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));
const mapped = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));
const MAIN = { entries: ["main.py"] };

const PROJECT = {
  "main.py": `import json, numpy as np
from pkg.sizes import WIDTH
more = json.load(open("conf/first.json"))["more"]
x = np.ones((json.load(open(more))["rows"], WIDTH))`,
  "pkg/__init__.py": "",
  "pkg/sizes.py": "WIDTH = 16",
  "conf/first.json": '{"more": "conf/second.json"}',
  "conf/second.json": '{"rows": 3}',
  ".gitignore": "conf/\nsizes.py",
};

function chosenFile(text, name) {
  const file = new File([text], path.basename(name));
  return Object.defineProperty(file, "webkitRelativePath", { value: `chosen/${name}` });
}

test.each([
  ["a path", () => root],
  ["a file URL", () => pathToFileURL(root)],
  ["strings", () => PROJECT],
  ["bytes", () => mapped(PROJECT, (text) => Buffer.from(text))],
  ["Blobs", () => mapped(PROJECT, (text) => new Blob([text]))],
  ["a chosen folder", () => Object.values(mapped(PROJECT, chosenFile))],
])("reads a project, its ignored files too, from %s", async (_, source) => {
  await saveIn(root, PROJECT);
  const result = await checkProject(source(), MAIN);
  expect([result.ok, result.complete, shapesOf(result)]).toEqual([true, true, [[3, 16]]]);
  expect(namesOf(result)).toEqual(expect.arrayContaining(["main.py", "pkg/sizes.py"]));
  expect(result.sources).toContainEqual({ file: "pkg/sizes.py", text: "WIDTH = 16" });
});

test("a Blob is read only if it is wanted and small", async () => {
  const read = [];
  const watched = (text, name) =>
    Object.assign(new Blob([text]), {
      arrayBuffer: () => read.push(name) && new Blob([text]).arrayBuffer(),
    });
  const files = {
    "main.py": 'import json\njson.load(open("big.json"))',
    "big.json": "1".padEnd(2 ** 21),
    "unused.json": "1",
    ".venv/lib/a.py": "",
  };
  await checkProject(mapped(files, watched));
  expect(read).toEqual(["main.py"]);
});

test("a Blob that fails hides no other file", async () => {
  const gone = Object.assign(new Blob([]), {
    arrayBuffer: () => Promise.reject(new Error("gone")),
  });
  expect((await checkProject({ "a.py": gone, "b.py": "" })).files).toMatchObject([
    { file: "a.py", ok: false, diagnostics: [{ code: "unreadable-source" }] },
    { file: "b.py", ok: true },
  ]);
});

describe("the entries of a folder", () => {
  test("leave out environments and hidden folders", async () => {
    const files = empty(
      ..."b.py a/z.py env/pyvenv.cfg env/x.py conda/conda-meta/h conda/x.py notes.txt".split(" "),
      ..."node_modules lib/site-packages .git .ipynb_checkpoints __pycache__"
        .split(" ")
        .map((folder) => `${folder}/x.py`),
    );
    expect(namesOf(await checkProject(files))).toEqual(["a/z.py", "b.py"]);
  });

  const IGNORING = {
    ...empty(
      ..."top.py Top.py a_gen.py keep_gen.py build/a.py build/b_gen.py sub/top.py".split(" "),
      ..."sub/b_gen.py sub/c_gen.py sub/own.py sub/build/a.py sub/deep/own.py own.py".split(" "),
    ),
    ".gitignore": "# comment\r\n/top.py\r\n*_gen.py\r\n!keep_gen.py\r\nbuild/\r\n",
    "sub/.gitignore": "!b_gen.py\n/own.py\n!build/",
  };

  test("are those that git would add", async () => {
    await saveIn(root, IGNORING);
    const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });
    git("init", "--quiet");
    const listed = git("ls-files", "--others", "--exclude-per-directory=.gitignore", "*.py");
    expect(namesOf(await checkProject(root)).sort()).toEqual(listed.trim().split("\n").sort());
  });

  test("include what is ignored but named, in the order named", async () => {
    const entries = ["top.py", "./build/", "sub/deep", "top.py"];
    expect(namesOf(await checkProject(IGNORING, { entries }))).toEqual([
      "top.py",
      "build/a.py",
      "build/b_gen.py",
      "sub/deep/own.py",
    ]);
  });
});

describe("[tool.tensorspec]", () => {
  const files = (settings) => ({
    "pyproject.toml": `[tool.tensorspec]\n${settings}`,
    "main.py": "import sys, numpy as np\nx = np.ones(len(sys.argv))",
    ...empty("old/a.py", "tools/b.py", "tools/b_test.py"),
  });
  const SETTINGS =
    'entries = ["main.py", "tools"]\nargs = ["--rows", "5"]\nexclude = ["*_test.py"]';

  test("gives the entries, their arguments and what to leave out", async () => {
    const result = await checkProject(files(`version = 1\n${SETTINGS}`));
    expect([namesOf(result), shapesOf(result)]).toEqual([["main.py", "tools/b.py"], [[3]]]);
  });

  test("yields to options", async () => {
    const options = { entries: ["main.py", "tools/b_test.py"], args: [] };
    const result = await checkProject(files(SETTINGS), options);
    expect([namesOf(result), shapesOf(result)]).toEqual([options.entries, [[1]]]);
  });

  test.each([
    ['entry = ["main.py"]', 'no key "entry"'],
    ['entries = "main.py"', "a list of strings"],
    ["args = [1]", "a list of strings"],
    ["version = 2", "reads only 1"],
    ["entries = [", "line 2"],
  ])("refuses %s", (settings, words) =>
    expect(checkProject(files(settings))).toReject("invalid-file", words),
  );
});

describe("on disk", () => {
  const reading = (name) =>
    `import json, numpy as np\nx = np.ones(json.load(open(${JSON.stringify(name)}))["n"])`;
  const importing = (name) => `import numpy as np\nfrom ${name} import N\nx = np.ones(N)`;
  const shapesFrom = async (source, options) => {
    await saveIn(root, { "main.py": source });
    return shapesOf(await checkProject(root, { ...MAIN, ...options }));
  };

  test("nothing outside the root is read, though the same inside is", async () => {
    const secrets = { "n.json": '{"n": 77}', "n.py": "N = 77" };
    const outside = path.join(base, "project-2");
    await Promise.all([saveIn(outside, secrets), saveIn(path.join(root, "own"), secrets)]);
    for (const [name, folder] of Object.entries({ far: outside, near: path.join(root, "own") })) {
      symlinkSync(folder, path.join(root, name));
      symlinkSync(path.join(folder, "n.py"), path.join(root, `${name}_n.py`));
      const shapes = [];
      for (const source of [
        reading(path.join(folder, "n.json")),
        reading(path.relative(root, path.join(folder, "n.json"))),
        reading(`${name}/n.json`),
        importing(`${name}.n`),
        importing(`${name}_n`),
        `import sys\nsys.path.append(${JSON.stringify(folder)})\n${importing("n")}`,
      ])
        shapes.push(String(await shapesFrom(source)) === "77");
      expect(shapes).toEqual(Array(6).fill(name === "near"));
    }
    await expect(checkProject(root, { entries: ["far_n.py"] })).toReject("unreadable-source");
  });

  test("pipes and loops of links are passed over", async () => {
    await saveIn(root, { "main.py": `import pipe, loop\n${reading("pipe.json")}` });
    execFileSync("mkfifo", ["pipe.py", "pipe.json", ".gitignore", "pyproject.toml"], { cwd: root });
    symlinkSync("loop.py", path.join(root, "loop.py"));
    symlinkSync(".", path.join(root, "again"));
    const result = await checkProject(root);
    expect([namesOf(result), result.complete]).toEqual([["main.py"], false]);
  });

  test("installed packages may lie on disk or in memory", async () => {
    await saveIn(root, { ".venv/lib/python3.12/site-packages/dep.py": "import torch\nN = 4" });
    const given = (sitePackages) => shapesFrom(importing("dep"), { sitePackages });
    expect(await given([{ "dep.py": new Blob(["import torch\nN = 5"]) }])).toEqual([[5]]);
    expect(await given([path.join(root, ".venv/lib/python3.12/site-packages")])).toEqual([[4]]);
    expect(await given([])).not.toEqual([[4]]);
  });
});

test("a pin beside the script, or above it, makes a removed name a warning", async () => {
  const script = "import numpy as np\nx = np.zeros(3, np.float)";
  const files = { "old/requirements.txt": "numpy<1.24", "old/a/a.py": script, "new/b.py": script };
  expect((await checkProject(files)).files).toMatchObject([
    { file: "new/b.py", diagnostics: [{ severity: "error" }] },
    { file: "old/a/a.py", diagnostics: [{ severity: "warning" }] },
  ]);
});

test("running out of memory costs only the entry that needed it", () => {
  const script = `const big = "x = tf.zeros([2]) + 1\\n".repeat(40000);
    require("tensorspec/project").checkProject({ "a.py": "", "b.py": big, "c.py": "" })
      .then(({ files }) => console.log(JSON.stringify(files)))`;
  const args = ["--wasm-max-mem-pages=150", "-e", script];
  expect(JSON.parse(execFileSync(process.execPath, args, { stdio: "pipe" }))).toMatchObject([
    { complete: true },
    { file: "b.py", ok: true, complete: false, notes: [{ code: "limit-exceeded" }] },
    { complete: true },
  ]);
});

test("a signal stops a long check", async () => {
  const names = Array.from({ length: 2000 }, (_, i) => [`${i}.py`, "for i in range(999): pass"]);
  const controller = new AbortController();
  const checking = checkProject(Object.fromEntries(names), { signal: controller.signal });
  setTimeout(() => controller.abort("enough"));
  await expect(checking).rejects.toBe("enough");
});

test("a file that is too long is a note, and the others are checked", async () => {
  const result = await checkProject({ "a.py": "#".repeat(2 ** 20 + 1), "b.py": "x = np.ones(2)" });
  expect(result).toMatchObject({
    ok: true,
    complete: false,
    coverage: { lines: 1, typed: 1 },
    files: [{ file: "a.py", notes: [{ code: "limit-exceeded" }] }, { complete: true }],
  });
});

test.each([
  [3, {}, "invalid-argument", "a folder's path, a record of files or a list of Files"],
  [new Uint8Array(2), {}, "invalid-argument", "not a Uint8Array"],
  ["import torch\nx = 1", {}, "invalid-argument", "a folder's path"],
  [new URL("https://example.invalid/a"), {}, "invalid-argument", "file URL"],
  [__filename, {}, "invalid-argument", "name the file in entries"],
  [`${__filename}-not`, {}, "unreadable-source", "does not exist"],
  [["a.py"], {}, "invalid-argument", "must be Files"],
  [{ "a.py": 1 }, {}, "invalid-argument", "a string, bytes or a Blob"],
  [empty("../a.py"), {}, "invalid-argument", "within the project"],
  [empty("a.py", "./a.py"), {}, "invalid-argument", "twice"],
  [empty("a", "a/b.py"), {}, "invalid-argument", "twice"],
  [{}, { entry: [] }, "invalid-argument", "Unknown option"],
  [{}, { entries: "a.py" }, "invalid-argument", "an array"],
  [{}, { entries: ["../a.py"] }, "invalid-argument", "outside the project"],
  [{}, { entries: ["a.py"] }, "unreadable-source", "a.py is not a file"],
  [{}, { args: [1] }, "invalid-argument", "a string"],
  [{}, { signal: 1 }, "invalid-argument", "AbortSignal"],
])("refuses bad arguments: %#", (source, options, code, words) =>
  expect(checkProject(source, options)).toReject(code, words),
);
