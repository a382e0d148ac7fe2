// Data files: what is read of them, from where, and how much. tests/reference/projects/data.txt has the libraries.

import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { formatSpec } from "tensorspec";
import { writeNpy, writeSafetensors } from "tensorspec/files";
import { checkProject } from "tensorspec/project";
import { saveIn } from "../support/folders";
import { reference, referenceBytes } from "../support/reference";
import { savedBytes } from "../support/saved";

const IMPORTS = "import cv2, numpy as np, pandas as pd, PIL.Image, safetensors.torch, torch\n";
const GRID = { data: new Int16Array(6), shape: [2, 3] };

async function run(source) {
  const [{ values, notes, ok, complete }] = (await checkProject(source, { entries: ["main.py"] }))
    .files;
  expect(ok).toBe(true);
  return { types: values.map((each) => formatSpec(each)), note: notes[0]?.message, complete };
}

const reading = (code, files) => run({ ...files, "main.py": IMPORTS + code });
const readingTable = (content, options = "") =>
  reading(`x = pd.read_csv("t"${options})[["b"]].to_numpy("float32")`, { t: content });

let base;
beforeEach(() => {
  base = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
});
afterEach(() => rmSync(base, { recursive: true }));

const converted = (files, convert) =>
  Object.entries(files).map(([name, content]) => [name, convert(content, name)]);

test.each([
  ["disk", async (files) => (await saveIn(base, files)) ?? base],
  ["strings and bytes", (files) => files],
  ["Blobs", (files) => Object.fromEntries(converted(files, (each) => new Blob([each])))],
  [
    "Files",
    (files) => converted(files, (each, name) => new File([each], name)).map(([, file]) => file),
  ],
])("reads headers from %s", async (_, sourceOf) => {
  const files = {
    "a.npy": writeNpy(GRID),
    "2.csv": "a,b\n1,2.5\n",
    "w.safetensors": writeSafetensors({ w: GRID }),
    "main.py": `${IMPORTS}
a = np.load("a.npy")
b = pd.read_csv(f"{len(a)}.csv").values
c = safetensors.torch.load_file("w.safetensors")["w"]
d = torch.load("w.safetensors")["w"]
with safetensors.safe_open("w.safetensors", "np") as file:
    e = file.get_tensor("w")`,
  };
  const grid = "int16[2, 3]";
  expect(await run(await sourceOf(files))).toEqual({
    types: [grid, "float64[1, 2]", grid, grid, grid],
    complete: true,
  });
});

test("reads an npz", async () => {
  const { types } = await reading('with np.load("a.npz") as file:\n    x = file[file.files[0]]', {
    "a.npz": referenceBytes("quant/deflated.npz"),
  });
  expect(types).toEqual(["float32[3, 5]"]);
});

test.each(reference("images/images"))("reads an image: $name", async (image) => {
  const { types } = await reading('a = np.array(PIL.Image.open("i"))\nb = cv2.imread("i")', {
    i: Buffer.from(image.base64, "base64"),
  });
  expect(types).toEqual([image.pil, image.cv2].map((shape) => `uint8[${shape.join(", ")}]`));
});

test("opens nothing outside the project", async () => {
  const root = path.join(base, "project");
  const paths = ["../secret.npy", "link.npy", path.join(base, "secret.npy"), "index.json"];
  await saveIn(base, {
    "secret.npy": writeNpy(GRID),
    "secret.safetensors": writeSafetensors({ w: GRID }),
    "project/index.json": '{"weight_map": {"w": "../secret.safetensors"}}',
    "project/main.py": `${IMPORTS}
for path in ${JSON.stringify(paths)}:
    x = np.load(path)
    y = torch.load(path)["w"]`,
  });
  symlinkSync(path.join(base, "secret.npy"), path.join(root, "link.npy"));
  const { types, complete } = await run(root);
  expect([types.filter((each) => each.includes("int16")), complete]).toEqual([[], false]);
});

test.each(
  [
    ["a byte-order mark", "\ufeffb,a\n1,2\n3,4\n"],
    ["Windows's line ends", "a,b\r\n1,2\r\n3,4\r\n"],
    ["an old Mac's", "a,b\r1,2\r3,4\r"],
    ["no last newline", "a,b\n1,2\n3,4"],
    ["blank lines", "\na,b\n\n1,2\n \n3,4\n\n"],
    ["quotes", '"a","b"\n"x,\n""y""",2\n3,"4"\n'],
    ["a short row", "a,b\n1\n3,4\n"],
    ["a stated encoding", Buffer.from("a,b\né,2\n3,4\n", "latin1"), ', encoding="latin-1"'],
    ["UTF-16", Buffer.from("\ufeffa,b\n1,2\n3,4\n", "utf16le"), ', encoding="utf-16"'],
  ].map(([why, content, options = ""]) => ({ why, content, options })),
)("a table with $why", async ({ content, options }) => {
  expect(await readingTable(content, options)).toEqual({
    types: ["float32[2, 1]"],
    complete: true,
  });
});

test.each([
  ["", "has no rows"],
  ["a,b\n", "has no rows"],
  ["a,b\n1,2,3\n", "has a row that is longer than its first"],
  ['a,b\n1,"2\n', "has a misplaced quote"],
  [Uint8Array.of(0x1f, 0x8b, 8, 0), "is not UTF-8 text"],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "only stands in for data"],
  [",".repeat(2000), "is over the limit of 2000 columns"],
])("a table that is no use has named sizes: %#", async (content, problem) => {
  expect(await readingTable(content)).toEqual({
    types: ["float32[rows, 1]"],
    note: `The file "t" ${problem}.`,
    complete: false,
  });
});

test("a damaged file gets a note that says why", async () => {
  const { note } = await reading('x = np.load("a.npy")', { "a.npy": writeNpy(GRID).slice(0, -1) });
  expect(note).toMatch(/^The file "a.npy" cannot be read\. .*bytes/);
});

function watched(content) {
  const blob = new Blob([content]);
  const slice = (start, end) => {
    blob.bytesRead += end - start;
    return Blob.prototype.slice.call(blob, start, end);
  };
  return Object.assign(blob, { bytesRead: 0, slice });
}

test("only the start of a large file is read", async () => {
  const array = watched(writeNpy({ data: new Uint8Array(9e6), shape: [9e6], dtype: "uint8" }));
  const table = watched(`a,b\n${"1,2\n".repeat(2.1e6)}x,2.5\n`);
  const result = await reading(
    `a = np.load("a.npy")
b = pd.read_csv("t").astype("float32").values
c = pd.read_csv("t", nrows=5).values
d = pd.read_csv("t")["b"].values + 1`,
    { "a.npy": array, t: table },
  );
  expect(result.types.slice(0, 3)).toEqual(["uint8[9000000]", "float32[rows, 2]", "int64[5, 2]"]);
  expect(result.types.slice(3).join()).not.toContain("int64");
  expect(result.note).toBe('The file "t" is too long to read to its end.');
  expect([array.bytesRead < 1e5, table.bytesRead < 1e6]).toEqual([true, true]);
});

test("a long chain of files ends at the limit", async () => {
  const files = Array.from({ length: 12 }, (_, i) => [`${i}.bin`, "x".repeat(i + 1)]);
  const step = 'x = np.fromfile(f"{len(x)}.bin", "uint8")\n';
  const { note } = await reading(`x = []\n${step.repeat(9)}`, Object.fromEntries(files));
  expect(note).toMatch(/"8.bin" is not read, since the project is over the limit/);
});

test("torch.load gives a PyTorch file's own tensors, wherever they were saved from", async () => {
  const files = {
    "one.pt": savedBytes("torch", "tensor.pt"),
    "views.pt": savedBytes("torch", "views.pt"),
    "training.ckpt": savedBytes("torch", "training-2.ckpt"),
    "main.py": `${IMPORTS}
a = torch.load("one.pt")
b = torch.load("views.pt")["permuted"]
array = torch.load("training.ckpt", weights_only=False)["mean"]
c = a + torch.ones(2, 2, device="cuda")`,
  };
  expect((await run(files)).types).toEqual(["float32[2, 2]", "float32[4, 2, 3]", "float32[2, 2]"]);
});
