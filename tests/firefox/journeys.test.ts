// Each view's main journey, in Firefox. The details are tested in Chromium.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openTensors } from "tensorspec/files";
import { paste } from "../support/browser";
import { recordedFile, zipFile } from "../support/files";
import { click, field, fill, playground, selectAll, shows } from "../support/firefox";
import { saveIn } from "../support/folders";
import { notebookOf } from "../support/notebooks";

const scratch = mkdtempSync(path.join(tmpdir(), "tensorspec-"));
const open = playground(scratch);
afterAll(() => rmSync(scratch, { recursive: true }));

const ERROR = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x6 and 5x2)";
const PROJECT = {
  "model.py": "from torch import nn\nhead = nn.Linear(16, 2)\n",
  "rows.csv": "a,b,c\n1.5,2,3\n",
  "train.ipynb": notebookOf(
    "import pandas as pd, torch\nfrom model import head",
    "head(torch.tensor(pd.read_csv('rows.csv').values).float())",
  ),
};

const goBack = (page) => page.evaluate("history.back()");

test("Broadcast answers typing, applies a fix, and explains an error", async () => {
  const page = await open();
  await shows(page, "The result is [4, 5, 3]");
  await fill(page, "Shape A", "[32, 10]");
  await fill(page, "Shape B", "(32,)");
  await click(page, "B: Reshape [32] to [32, 1]");
  await click(page, "Add a shape");
  await page.keyboard.type("[7, 1, 1]");
  await shows(page, "The result is [7, 32, 10]");
  await paste(await field(page, "Shape A"), ERROR);
  await shows(page, "The matrices cannot be multiplied");
  await goBack(page);
  await shows(page, "The result is [7, 32, 10]");
});

test("Check fixes its example, follows typing, explains an error, and outlasts a reload", async () => {
  const page = await open();
  await click(page, "Check");
  await click(page, "Fix:");
  await shows(page, "Nothing is wrong.");
  const editor = await page.$(".editor >>> .cm-content");
  await selectAll(page, editor);
  await paste(editor, "y = np.zeros(77)");
  await page.keyboard.type("[:5]");
  await shows(page, "float64[5]");
  await paste(editor, ERROR);
  await shows(page, "The matrices cannot be multiplied");
  await page.reload();
  await shows(page, "float64[5]");
  await shows(page, "The matrices cannot be multiplied");
});

// WebDriver can neither choose a folder nor drop one.
test.each([
  ["several files", Object.keys(PROJECT)],
  ["a zip", ["digits.zip"]],
])("Check takes %s, reads the data, and fixes another file", async (_, names) => {
  const members = Object.entries(PROJECT).map(([name, text]) => ({
    name: `digits/${name}`,
    data: Buffer.from(text),
  }));
  await saveIn(scratch, { ...PROJECT, "digits.zip": zipFile(members) });
  const page = await open("#check");
  await (await field(page, "Choose files")).uploadFile(
    ...names.map((name) => `${scratch}/${name}`),
  );
  await shows(page, "takes 16 features, but gets 3");
  await click(page, "Fix:");
  await shows(page, "Nothing is wrong.");
  await shows(page, "nn.Linear(3, 2)");
  await goBack(page);
  await shows(page, "takes 16 features, but gets 3");
});

test("Dtypes shows a number's bits, and flips its sign", async () => {
  const page = await open("#dtypes");
  await fill(page, "Number", "77.25");
  await shows(page, "0x429a8000");
  await page.click('[aria-label^="Bit 31, sign"]');
  await shows(page, "0xc29a8000");
});

test("Weights measures the sample, opens a file, and saves it", async () => {
  const page = await open("#weights");
  await shows(page, "What quantizing would lose");
  await (await field(page, "Choose files")).uploadFile(recordedFile("tensors.gguf"));
  await shows(page, "tensors.gguf");
  await shows(page, "Greatest");
  await page.click(".save summary");
  await (await field(page, "Format")).select("GGUF");
  await click(page, "Save");
  // Firefox holds the name with an empty file until the download ends.
  const saved = path.join(scratch, "tensors-copy.gguf");
  while (!statSync(saved, { throwIfNoEntry: false })?.size) await setTimeout(50);
  const [source, copy] = [
    await openTensors(recordedFile("tensors.gguf")),
    await openTensors(saved),
  ];
  for (const { name } of source.tensors)
    expect(await copy.readBytes(name)).toEqual(await source.readBytes(name));
});

test("Full types gives an op's output", async () => {
  const page = await open("#types");
  await (await field(page, "Op")).select("TensorListReserve");
  await fill(page, "element_dtype", "fp16");
  await shows(page, "Its output holds ARRAY[TENSOR[HALF]]");
});
