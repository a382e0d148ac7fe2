import { readFileSync, truncateSync } from "node:fs";
import path from "node:path";
import axe from "axe-core";
import { openTensors, writeNpy, writeSafetensors } from "tensorspec/files";
import { PHONE, shows } from "../support/browser";
import { entry, recordedFile, safetensorsFile, tensorOf } from "../support/files";
import { checkpointPath, recordedWeight } from "../support/quantized";
import { reference } from "../support/reference";
import { rowsOf, savedPath } from "../support/saved";
import { scratchFolders, weightsView } from "../support/weights";

const { load } = weightsView();
const folderOf = scratchFolders();

const withoutPicker = () => {
  delete window.showDirectoryPicker;
};

// No test can answer the dialog, so the browser's private folder stands in.
const withPicker = () => {
  window.showDirectoryPicker = () => navigator.storage.getDirectory();
};

const filesPicked = (page) =>
  page.evaluate(async () => {
    const files = {};
    for await (const [name, handle] of await navigator.storage.getDirectory())
      if (handle.kind === "file")
        files[name] = [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
    return files;
  });

async function saving(files, { name, format = "safetensors", floats, ...options } = {}) {
  const page = await load(files, name, { script: withoutPicker, ...options });
  await page.waitForURL(/own=/);
  await page.getByText("Save as safetensors or GGUF").click();
  await page.getByLabel("Format").selectOption(format);
  if (floats) await page.getByLabel("Floats").selectOption(floats);
  return page;
}

const press = (page, name = "Save") => page.getByRole("button", { name, exact: true }).click();
const INTO_FOLDER = "Save into a folder";

async function downloadOf(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  const file = await openTensors(readFileSync(await download.path()));
  return { ...file, name: download.suggestedFilename() };
}

const valuesIn = async (file, name) => [...(await file.read(name, { as: "float64" })).data];
const sorted = (rows) => rows.toSorted(([a], [b]) => (a < b ? -1 : 1));

test.each([
  ["torch", "views.pt", "Save without 1 tensor"],
  ["keras", "functional.keras", "Save"],
])("%s's %s is saved with the values that its library reads", async (library, name, label) => {
  const file = await downloadOf(await saving(savedPath(library, name)), label);
  // safetensors has no complex128.
  const rows = reference(`saved/${library}`)[name].tensors.filter(
    ([, type]) => type !== "complex128",
  );
  expect(file.name).toBe(`${path.parse(name).name}.safetensors`);
  expect(sorted(await rowsOf(file))).toEqual(sorted(rows));
});

test.each([
  [[1, 2, 3], "model.safetensors"],
  [[2], "model-00002-of-00003-copy.safetensors"],
])("shards %j are saved as %s", async (parts, name) => {
  const shards = parts.map((part) => recordedFile(`model-0000${part}-of-00003.safetensors`));
  expect((await downloadOf(await saving(shards))).name).toBe(name);
});

test("streams into the folder that is picked, under a name that is not the source's", async () => {
  // It is several chunks, which share their memory.
  const data = Float32Array.from({ length: 2 ** 20 + 5 }, (_, i) => i % 2039);
  const source = writeSafetensors({ w: { data, shape: [data.length] } }, { note: "kept" });
  const page = await saving(source, { floats: "float16", script: withPicker });
  await press(page, INTO_FOLDER);
  await shows(page, "Wrote model-float16.safetensors, 2.1 MB: 1 tensor as float16.");
  const file = await openTensors(
    Uint8Array.from((await filesPicked(page))["model-float16.safetensors"]),
  );
  const { data: saved } = await file.read("w", { as: "float32" });
  expect([file.metadata, file.tensors[0].dtype]).toEqual([{ note: "kept" }, "float16"]);
  expect(saved.findIndex((value, i) => value !== data[i])).toBe(-1);
  await page.getByLabel("Floats").selectOption("As they are");
  await press(page, INTO_FOLDER);
  await shows(page, "Wrote model-copy.safetensors");
});

test("a GGUF file keeps its blocks and its metadata", async () => {
  const source = await openTensors(recordedFile("tensors.gguf"));
  const file = await downloadOf(await saving(recordedFile("tensors.gguf"), { format: "GGUF" }));
  expect([file.tensors, file.metadata]).toEqual([source.tensors, source.metadata]);
  for (const { name } of source.tensors)
    expect(await file.readBytes(name)).toEqual(await source.readBytes(name));
});

test("says what GGUF will lack before it saves, and what stayed floats after", async () => {
  // With 127 as the largest, q8_0 holds integers exactly.
  const values = Array.from({ length: 64 }, (_, i) => 127 - (i % 32));
  const tensors = {
    w: tensorOf(values, "float32", [2, 32]),
    bias: tensorOf([0.1]),
    mask: tensorOf([1], "bool"),
  };
  const source = writeSafetensors(tensors, { note: "lost" });
  const page = await saving(source, { format: "GGUF", floats: "q8_0" });
  const file = await downloadOf(page, "Save without 1 tensor");
  expect(await page.locator(".save .warning").innerText()).toMatch(
    /GGUF has no bool. This leaves out mask.*llama.cpp can't run it.*The metadata \(1 key\) will be left out/s,
  );
  await shows(page, "These stay floats: 1 vector.");
  const types = file.tensors.map(({ name, dtype, blockFormat }) => [name, dtype ?? blockFormat]);
  expect(Object.fromEntries(types)).toEqual({ w: "q8_0", bias: "float32" });
  expect(await valuesIn(file, "w")).toEqual(values);
});

test("says that a model's graph is left behind", async () =>
  shows(await saving(savedPath("onnx", "plain.onnx")), "weights, but not its graph"));

test("stops at each loss, and goes on only with consent", async () => {
  const source = writeSafetensors({ large: tensorOf([1, 1e6]), small: tensorOf([1e-10, 1e-11]) });
  const page = await saving(source, { floats: "float16" });
  await press(page);
  await shows(page, /Nothing was saved. Tensor large: .*1000000 at index 1/);
  await press(page, "Clamp large values, and save");
  await shows(page, "Tensor small: 2 of its 2 nonzero values would become 0 in float16.");
  const file = await downloadOf(page, "Lose small values, and save");
  expect([await valuesIn(file, "large"), await valuesIn(file, "small")]).toEqual([
    [1, 65504],
    [0, 0],
  ]);
  await shows(page, "2 values in 1 tensor became 0");
  await shows(page, "too large for float16 were clamped");
});

test.each([
  [Number.NaN, /Tensor bad: .*NaN/],
  [1e-20, "2 of its 2 blocks would become 0"],
])("a tensor of %d can be left out of blocks", async (value, words) => {
  const filled = (each) => tensorOf(Array(64).fill(each), "float32", [2, 32]);
  const source = writeSafetensors({ good: filled(1), bad: filled(value) });
  const page = await saving(source, { format: "GGUF", floats: "q4_0" });
  await press(page);
  await shows(page, words);
  const { tensors } = await downloadOf(page, "Save without it");
  expect(tensors.map(({ name }) => name)).toEqual(["good"]);
  await shows(page, "Left out 1 tensor.");
});

test("neither a refusal nor a save harms what is in the folder", async () => {
  const source = writeSafetensors({ w: tensorOf([1e6]) });
  const page = await saving(source, { floats: "float16", script: withPicker });
  await page.evaluate(async () => {
    const [folder, create] = [await navigator.storage.getDirectory(), { create: true }];
    const handle = await folder.getFileHandle("model-float16.safetensors", create);
    await new Blob([Uint8Array.of(7)]).stream().pipeTo(await handle.createWritable());
    await folder.getDirectoryHandle("model-float16-2.safetensors", create);
  });
  await press(page, INTO_FOLDER);
  await shows(page, "Nothing was saved.");
  expect(await filesPicked(page)).toEqual({ "model-float16.safetensors": [7] });
  await press(page, "Clamp large values, and save");
  await shows(page, "Wrote model-float16-3.safetensors");
  const { "model-float16-3.safetensors": saved, ...others } = await filesPicked(page);
  expect(await valuesIn(await openTensors(Uint8Array.from(saved)), "w")).toEqual([65504]);
  expect(others).toEqual({ "model-float16.safetensors": [7] });
});

describe("quantized weights", () => {
  const [weights, config] = ["model.safetensors", "config.json"].map((name) =>
    checkpointPath("gptq-4bit", name),
  );

  test("are copied as codes, or decoded for a dtype", async () => {
    const page = await saving([weights, config]);
    await shows(page, "copied as their codes and scales");
    expect((await downloadOf(page)).tensors).toHaveLength(4);
    await page.getByLabel("Floats").selectOption("float32");
    const { name, tensor } = await recordedWeight("gptq-4bit", { as: "float64" });
    const saved = await valuesIn(await downloadOf(page), name);
    expect(saved).toEqual([...tensor.data].map((value) => expect.closeTo(value, 3)));
    await shows(page, "Decoded 1 weight from GPTQ int4.");
  });

  test("that can't be decoded are not converted", async () => {
    const page = await saving([weights], { floats: "float16" });
    await shows(page, "can be saved only in their own dtypes");
    expect(await page.getByRole("button", { name: "Save" }).count()).toBe(0);
  });
});

test("an npy is saved in the dtype that the visitor gave, under the file's name", async () => {
  const page = await saving(writeNpy(tensorOf([1.5], "bfloat16")), { name: "w.npy" });
  await page.getByLabel("They are").selectOption("bfloat16");
  const file = await downloadOf(page);
  expect([file.tensors[0].dtype, await valuesIn(file, "w")]).toEqual(["bfloat16", [1.5]]);
});

describe("a file of 3 GB", () => {
  async function hugeFile() {
    // Its large tensor is a hole, which takes no room on the disk. The view reads only the small one.
    const size = 3e9;
    const header = safetensorsFile({
      a: entry("U8", [1], 0, 1),
      b: entry("U8", [size], 1, size + 1),
    });
    const file = path.join(await folderOf({ "huge.safetensors": header }), "huge.safetensors");
    truncateSync(file, header.length + size + 1);
    return file;
  }

  test("is over a download's limit", async () => {
    const page = await saving(await hugeFile());
    await page
      .locator(".callout.error")
      .getByText(/about 3 GB.*the limit is 2 GB/)
      .waitFor();
    expect(await page.getByRole("button", { name: "Save" }).count()).toBe(0);
  });

  test("shows its progress, and a cancel leaves no file behind", async () => {
    const page = await saving(await hugeFile(), { script: withPicker });
    await page.getByRole("button", { name: INTO_FOLDER }).waitFor();
    expect(await page.getByRole("button", { name: "Save" }).count()).toBe(1);
    // From within the page, so that the cancel is in time however slow the test is.
    await page.locator(".save").evaluate((section) => {
      new MutationObserver(() => {
        if (section.querySelector("progress")?.value > 0)
          section.querySelector(".job button").click();
      }).observe(section, { subtree: true, attributes: true });
    });
    await press(page, INTO_FOLDER);
    await shows(page, "Cancelled. Nothing was saved.");
    expect(await filesPicked(page)).toEqual({});
  });
});

test.each(["light", "dark"])("axe finds nothing serious, in %s", async (colorScheme) => {
  const files = ["plain.onnx", "raw.onnx"].map((name) => savedPath("onnx", name));
  const page = await saving(files, { colorScheme, script: withPicker, ...PHONE });
  await downloadOf(page);
  await page.getByText("Metadata (").click();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport.width);
});
