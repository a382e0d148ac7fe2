import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { writeNpy, writeSafetensors } from "tensorspec/files";
import { drop, expectAccessible, MARKUP, PHONE, playground, shows } from "../support/browser";
import { choose, fileNamed, pasteInto, placeOf, sourceOf, typesOf } from "../support/check-view";
import { bytesOfBlob, tensorOf, zipFile } from "../support/files";
import { saveIn } from "../support/folders";
import { notebookOf } from "../support/notebooks";

const open = playground();
const scratch = mkdtempSync(path.join(tmpdir(), "tensorspec-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const PROJECT = {
  "nets/model.py": `from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(16, 2)

    def forward(self, x):
        return self.fc(x)
`,
  "config.yaml": "width: 20\n",
  "train.py": `import torch, yaml
from nets.model import Net

width = yaml.safe_load(open("config.yaml"))["width"]
scores = Net()(torch.ones(8, width))
`,
};
const FAULT = "takes 16 features, but gets 20";
const BROKEN = "np.ones(2) + np.ones(3)";
const CLUTTER = {
  ".git/hooks/a.py": BROKEN,
  "node_modules/a.py": BROKEN,
  "env/pyvenv.cfg": "",
  "env/bin/a.py": BROKEN,
  "._train.py": "\0\x05",
  ".DS_Store": "\0",
};

async function folderOf(files) {
  const folder = path.join(mkdtempSync(`${scratch}/`), "digits");
  await saveIn(folder, files);
  return folder;
}

const membersOf = (files, top = "") =>
  Object.entries(files).map(([name, data]) => ({ name: top + name, data: Buffer.from(data) }));

const chooseFiles = (page, files) =>
  page.getByLabel("Drop a file").setInputFiles(
    Object.entries(files).map(([name, data]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(data),
    })),
  );
const chooseFolder = async (page, files) =>
  page.getByLabel("Choose a folder").setInputFiles(await folderOf(files));
const chooseZip = (page, members) => chooseFiles(page, { "digits.zip": zipFile(members) });

/** No test can work the dialog, so it gives a folder of the browser's private file system. */
async function browseTo(page, files) {
  await page.evaluate(async (files) => {
    const [root, create] = [await navigator.storage.getDirectory(), { create: true }];
    for (const [path, text] of Object.entries(files)) {
      const names = `digits/${path}`.split("/");
      let folder = root;
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, create);
      const file = await (await folder.getFileHandle(names.at(-1), create)).createWritable();
      await file.write(text);
      await file.close();
    }
    window.showDirectoryPicker = () => root.getDirectoryHandle("digits");
  }, files);
  await page.getByLabel("Choose a folder").click();
}

async function start(options) {
  const page = await open("#check?code=y = np.zeros(77)", options);
  await shows(page, "float64[77]");
  return page;
}

async function withFolder(files, options) {
  const page = await start(options);
  await chooseFolder(page, files);
  await page.locator(".file-bar code").waitFor();
  return page;
}

const click = (page, name) => page.getByRole("button", { name }).first().click();

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test.each([
  ["a chosen folder", chooseFolder],
  ["a folder from Chromium's own dialog", browseTo],
  [
    "a chosen folder, where that dialog is refused",
    async (page, files) => {
      await page.evaluate(() => {
        window.showDirectoryPicker = () => Promise.reject(new DOMException("", "SecurityError"));
        performance.now = () => 0;
      });
      const chooser = page.waitForEvent("filechooser");
      await page.getByLabel("Choose a folder").click();
      await (await chooser).setFiles(await folderOf(files));
    },
  ],
  ["a dropped folder", async (page, files) => drop(page, [await folderOf(files)])],
  [
    "a folder's contents, dropped on the editor",
    async (page, files) => {
      const folder = await folderOf(files);
      const names = new Set(Object.keys(files).map((name) => name.split("/")[0]));
      const paths = [...names].filter((name) => name !== "env").map((name) => `${folder}/${name}`);
      await drop(page, paths, await page.locator(".cm-line").boundingBox());
    },
  ],
  ["a zip", (page, files) => chooseZip(page, membersOf(files))],
  ["GitHub's zip", (page, files) => chooseZip(page, membersOf(files, "digits-main/"))],
  [
    "a Mac's zip",
    (page, files) =>
      chooseZip(page, [
        ...membersOf({ "digits/": "", "__MACOSX/digits/._train.py": "\0" }),
        ...membersOf(files, "digits/"),
      ]),
  ],
  [
    "a zip with backslashes",
    (page, files) =>
      chooseZip(
        page,
        membersOf(files, "d/").map((each) => ({ ...each, name: each.name.replaceAll("/", "\\") })),
      ),
  ],
])("checks %s, without its clutter", async (_, give) => {
  const page = await start();
  await give(page, { ...PROJECT, ...CLUTTER });
  await shows(page, FAULT);
  expect(await page.locator(".project-files li").allTextContents()).toEqual([
    expect.stringMatching(/^train\.py/),
    "nets/model.py1 error",
    "config.yaml",
  ]);
});

test("a program that stands alone loads nothing for projects", async () => {
  const page = await start();
  const loaded = await page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)");
  expect(loaded.filter((name) => /project|zip/.test(name))).toEqual([]);
});

describe.each([
  ["LF", (text) => text],
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("with %s", (_, saved) => {
  const files = Object.fromEntries(
    Object.entries(PROJECT).map(([name, text]) => [name, saved(text)]),
  );

  test("a finding, its call and its origin each lead to their file and place", async () => {
    const page = await withFolder(files);
    for (const [link, place] of [
      ["train.py, line 5", ["train.py", "Net()(torch.ones(8, width))"]],
      ["nets/model.py, line 9", ["nets/model.py", "self.fc(x)"]],
      ["nets/model.py, line 6", ["nets/model.py", "16"]],
    ]) {
      await click(page, link);
      expect(await placeOf(page)).toEqual(place);
    }
  });

  test("a fix edits its own file, which can be downloaded, and Back undoes it", async () => {
    const page = await withFolder(files);
    await fileNamed(page, "train.py").click();
    await click(page, "Fix:");
    await shows(page, "Nothing is wrong. Checked 2 of 2 tensor lines in 2 files.");
    expect(await downloaded(page)).toEqual([
      "model.py",
      files["nets/model.py"].replace("16", "20"),
    ]);
    await page.goBack();
    await shows(page, FAULT);
    await page.goForward();
    await shows(page, "Nothing is wrong.");
  });
});

test("an edit to the settings is checked, and Undo stays within its file", async () => {
  const page = await withFolder(PROJECT);
  await fileNamed(page, "config.yaml").click();
  await shows(page, "width: 20");
  await pasteInto(page, "width: 16");
  await shows(page, "Nothing is wrong.");
  await fileNamed(page, "train.py").click();
  await page.getByRole("textbox").press("Control+z");
  expect(await sourceOf(page)).toBe(PROJECT["train.py"]);
  await fileNamed(page, "config.yaml").click();
  await page.getByRole("textbox").press("Control+z");
  await shows(page, FAULT);
});

test("a notebook shows its cells, and a fix changes only its own", async () => {
  const cells = (size) => [
    `from torch import nn\nfc = nn.Linear(${size}, 2)`,
    { cell_type: "markdown", source: ["# Try it"] },
    "import torch\nfc(torch.ones(8, 20))",
  ];
  const page = await start();
  await chooseFiles(page, { "try.ipynb": notebookOf(...cells(16)) });
  await click(page, "Cell 3, line 2");
  expect((await placeOf(page))[1]).toContain("torch.ones(8, 20)");
  const numbers = page.locator(".cm-lineNumbers .cm-gutterElement:visible");
  expect(await numbers.allTextContents()).toEqual(["", "1", "2", "", "1", "2"]);
  await click(page, "Fix:");
  await shows(page, "Nothing is wrong.");
  expect(await downloaded(page)).toEqual(["try.ipynb", notebookOf(...cells(20))]);
});

test("code that is pasted over a whole notebook is still checked", async () => {
  const page = await start();
  await chooseFiles(page, { "try.ipynb": notebookOf("a = 1", "b = 2") });
  await shows(page, "Cell 2");
  await pasteInto(page, `import numpy as np\n${BROKEN}`);
  await click(page, "Cell 1, line 2");
  expect((await placeOf(page))[1]).toBe(BROKEN);
});

test.each([
  ["a folder of many files", async (page, files) => drop(page, [await folderOf(files)])],
  ["a zip", (page, files) => chooseZip(page, membersOf(files))],
])("data files and checkpoints are read from %s", async (_, give) => {
  const others = Array.from({ length: 600 }, (_, i) => [`images/${i}.png`, ""]);
  const page = await start();
  await give(page, {
    ...Object.fromEntries(others),
    "where.json": '"data/x.npy"',
    "data/x.npy": await bytesOfBlob(writeNpy(tensorOf(Array(21).fill(0), "float32", [7, 3]))),
    "w.safetensors": await bytesOfBlob(writeSafetensors({ w: tensorOf([1, 2, 3, 4, 5]) })),
    "main.py": `import json, numpy as np
from safetensors.torch import load_file
x = np.load(json.load(open("where.json")))
w = load_file("w.safetensors")["w"]`,
  });
  await shows(page, "Nothing is wrong.");
  await shows(page, "float32[7, 3]");
  expect(await typesOf(page)).toEqual(["float32[7, 3]", "float32[5]"]);
  await shows(page, "And 404 more files.");
  await page.getByLabel("Filter the files").fill("599");
  expect(await page.locator(".project-files li").allTextContents()).toEqual(["images/599.png"]);
});

test("a dropped folder's data is not fetched, nor its tools' folders entered", async () => {
  const images = Array.from({ length: 600 }, (_, i) => [`images/${i}.png`, ""]);
  const folder = await folderOf({ ...PROJECT, ...CLUTTER, ...Object.fromEntries(images) });
  const page = await start({
    script: () => {
      window.touched = [];
      const watch = (entry) => {
        const method = entry.isFile ? "file" : "createReader";
        const original = entry[method].bind(entry);
        entry[method] = (...given) => {
          window.touched.push(entry.name);
          const reader = original(...given);
          const read = reader?.readEntries.bind(reader);
          if (read) reader.readEntries = (done) => read((entries) => done(entries.map(watch)));
          return reader;
        };
        return entry;
      };
      const { webkitGetAsEntry } = DataTransferItem.prototype;
      DataTransferItem.prototype.webkitGetAsEntry = function () {
        return watch(webkitGetAsEntry.call(this));
      };
    },
  });
  await drop(page, [folder]);
  await shows(page, FAULT);
  expect((await page.evaluate("touched")).sort()).toEqual([
    "config.yaml",
    "digits",
    "env",
    "images",
    "model.py",
    "nets",
    "train.py",
  ]);
});

test("a project with a part that was not checked is not green", async () => {
  const page = await withFolder({
    "a.py": "import numpy as np\nx = np.ones(3)",
    [`${MARKUP}.py`]: "import numpy as np\nx = np.load('absent.npy')\ny = x.mystery()",
  });
  await shows(page, "some code was not checked");
  expect(await page.locator(".callout.ok, #view img[src]").count()).toBe(0);
});

test("one Python file opens as a program, in its own encoding", async () => {
  const page = await start();
  await chooseFiles(page, { "a.py": Buffer.from("# coding: latin-1\né = np.ones(5)", "latin1") });
  await shows(page, "float64[5]");
  expect(await sourceOf(page)).toContain("é = ");
  expect(await page.locator(".project-files").isVisible()).toBe(false);
  await choose(page, "Your own");
  await shows(page, "float64[77]");
});

test.each([
  ["is not a zip", { "a.zip": "<html>" }],
  ["is not a zip", { "a.zip": zipFile(membersOf(PROJECT)).subarray(0, 200) }],
  ["no Python file", { "a.zip": zipFile(membersOf({ "a.csv": "1" })) }],
  ["no Python file", { "a.png": "", "b.png": "" }],
  ["is not UTF-8 text", { "a.py": Buffer.of(0xff, 0xff, 0xff) }],
])("says that what was chosen %s, and keeps the code", async (words, files) => {
  const page = await start();
  await chooseFiles(page, files);
  await shows(page, words);
  expect(await sourceOf(page)).toBe("y = np.zeros(77)");
});

test.each([
  ["damaged", { crc: 1 }],
  ["larger than it says", { data: Buffer.alloc(50e6, "#"), size: 10 }],
  ["too large", { size: 4e9 }],
])("a zip's member that is %s is named, and the verdict is not green", async (_, lie) => {
  const page = await start();
  const [good] = membersOf({ "good.py": "import numpy as np\nx = np.ones(3)" });
  await chooseZip(page, [good, { ...good, name: "bad.py", ...lie }]);
  await page
    .locator(".findings")
    .getByText(/bad\.py (cannot be read|is over)/)
    .waitFor({ state: "attached" });
  await shows(page, "Checked 1 of 1");
  expect(await page.locator(".callout.ok").count()).toBe(0);
});

test("an empty folder is refused in words", async () => {
  const page = await start();
  mkdirSync(`${scratch}/empty`);
  await drop(page, [`${scratch}/empty`]);
  await shows(page, "There is no file to open");
});

test("a traceback is explained, and leads to its lines", async () => {
  const page = await withFolder(PROJECT);
  await pasteInto(
    page,
    `  File "C:\\work\\digits\\train.py", line 4, in <module>
  File "/env/lib/site-packages/other/train.py", line 1, in call
RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x20 and 16x2)`,
  );
  await shows(page, "It was raised at train.py, line 4.");
  await page.locator(".traceback").getByText("train.py, line 4", { exact: true }).click();
  expect(await placeOf(page)).toEqual(["train.py", PROJECT["train.py"].split("\n")[3]]);
});

test("the menu and Back both return to a project and its edits, though the disk has changed", async () => {
  const [page, folder] = [await start(), await folderOf(PROJECT)];
  await drop(page, [folder]);
  await click(page, "Fix:");
  await shows(page, "Nothing is wrong.");
  writeFileSync(`${folder}/train.py`, BROKEN);
  await choose(page, "A conv net");
  await shows(page, "the inner sizes are");
  await page.goBack();
  await shows(page, /Nothing is wrong.* in 2 files/);
  await choose(page, "Your own");
  await shows(page, "float64[77]");
  await choose(page, "digits, edited");
  await shows(page, /Nothing is wrong.* in 2 files/);
});

test("Back undoes a fix to a project that the menu has brought back", async () => {
  const page = await withFolder(PROJECT);
  await choose(page, "Your own");
  await choose(page, "digits");
  await click(page, "Fix:");
  await shows(page, /Nothing is wrong.* in 2 files/);
  await page.goBack();
  await shows(page, FAULT);
});

test("a log that is dropped is explained", async () => {
  const page = await start();
  await chooseFiles(page, { "run.log": "epoch = 1\nValueError: Incompatible shapes: [3] vs. [2]" });
  await shows(page, "The shapes do not broadcast");
  expect(await sourceOf(page)).toBe("y = np.zeros(77)");
});

describe("after a reload", () => {
  async function reloaded() {
    const page = await withFolder(PROJECT);
    await click(page, "Fix:");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
    await page.reload();
    await asked;
    await shows(page, "digits was open here");
    expect(await page.getByRole("textbox").count()).toBe(0);
    return page;
  }

  test("the same folder gets its edits back", async () => {
    const page = await reloaded();
    await chooseFolder(page, PROJECT);
    await shows(page, "Your edits to nets/model.py are back");
    await shows(page, "Nothing is wrong.");
  });

  test("a file that has changed is left as it is, and the edit can still be saved", async () => {
    const page = await reloaded();
    await chooseFolder(page, { ...PROJECT, "nets/model.py": `# new\n${PROJECT["nets/model.py"]}` });
    await shows(page, "do not fit these files");
    await shows(page, FAULT);
    await page.goBack();
    expect(await downloaded(page)).toEqual([
      "model.py",
      PROJECT["nets/model.py"].replace("16", "20"),
    ]);
  });
});

test("a project's link has nothing of its files, and says so on both sides", async () => {
  const page = await withFolder(PROJECT, { permissions: ["clipboard-read", "clipboard-write"] });
  await click(page, "Copy link");
  await shows(page, "The link has nothing of your files");
  const { hash } = new URL(await page.evaluate("navigator.clipboard.readText()"));
  expect(hash).toMatch(/^#check\?own=[\w-]{1,16}$/);
  await shows(await open(hash), "files that were open in another page");
});

test.each([/projects/, /project-worker/])("says that %s did not load", async (file) => {
  const page = await start({ lost: ({ pathname }) => file.test(pathname) });
  await chooseFolder(page, PROJECT);
  await shows(page, "Part of the page did not load");
});

test.each([
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", ...PHONE },
])("a project clips nothing at $viewport.width, and axe finds nothing serious", async (options) => {
  const page = await withFolder(PROJECT, options);
  await page.getByRole("textbox").press("Enter");
  await shows(page, "nets/model.py, line 10");
  await expectAccessible(page);
});
