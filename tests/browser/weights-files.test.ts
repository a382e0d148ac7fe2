// What the Weights view opens: each format, folders, and files that don't stay.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { openTensors, writeSafetensors } from "tensorspec/files";
import { drop, MARKUP, PHONE, shows } from "../support/browser";
import { tensorOf } from "../support/files";
import { checkpointPath } from "../support/quantized";
import { reference } from "../support/reference";
import { savedPath } from "../support/saved";
import { leavesOf, scratchFolders, weightsView } from "../support/weights";

const { open, load } = weightsView();
const folderOf = scratchFolders();

const holding = (...names) =>
  writeSafetensors(Object.fromEntries(names.map((name) => [name, tensorOf([1, 2])])));

async function loadFolder(folder) {
  const page = await open("#weights");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  return page;
}

/** Once a tensor of the checkpoint has been read. */
async function titled(page, title) {
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
  await shows(page, "First values");
}

test.each([
  ["torch", "views.pt"],
  ["torch", "views-legacy.pt"],
  ["onnx", "plain.onnx"],
  ["keras", "functional.keras"],
  ["keras", "functional.h5"],
])("opens %s's %s", async (library, name) => {
  const page = await load(savedPath(library, name));
  await titled(page, name);
  await shows(page, `${reference(`saved/${library}`)[name].tensors.length} tensors`);
});

test.each([
  ["torch", "sharded/pytorch_model.bin.index.json"],
  ["keras", "sharded/net.weights.json"],
  ["onnx", "external/model.onnx"],
  ["tfjs", "layers/model.json"],
  ["tfjs", "manifest/weights_manifest.json"],
])("opens %s's folder as %s", async (library, title) => {
  const folder = savedPath(library, path.dirname(title));
  const page = await loadFolder(folder);
  await titled(page, title);
  await shows(page, `${(await openTensors(folder)).tensors.length} tensors`);
  expect(await page.getByLabel("Checkpoint").count()).toBe(0);
});

test("a dropped folder's config.json says how its weights are quantized", async () => {
  const page = await open("#weights");
  await shows(page, "The sample");
  await drop(page, [checkpointPath("gptq-4bit")]);
  await shows(page, "These are the GPTQ int4 weights, decoded");
});

test("a repository offers each checkpoint, and the heading names the one that is listed", async () => {
  const shard = (part) => `model-0000${part}-of-00002.safetensors`;
  const page = await loadFolder(
    await folderOf({
      ".git/lfs/a.safetensors": "",
      "README.md": "",
      "config.json": "{}",
      "adapter_model.safetensors": holding("lora"),
      "model.safetensors.index.json": JSON.stringify({ weight_map: { a: shard(1), b: shard(2) } }),
      [shard(1)]: holding("a"),
      [shard(2)]: holding("b"),
      "pytorch_model.bin": "version https://git-lfs.github.com/spec/v1\n",
      "onnx/model.onnx": readFileSync(savedPath("onnx", "plain.onnx")),
    }),
  );
  await titled(page, "repo/model.safetensors.index.json");
  expect(await leavesOf(page)).toEqual(["a", "b"]);
  const menu = page.getByLabel("Checkpoint (4 found)");
  await menu.focus();
  await page.keyboard.press("ArrowDown");
  await titled(page, "repo/adapter_model.safetensors");
  expect(await leavesOf(page)).toEqual(["lora"]);
  await page.keyboard.press("ArrowDown");
  await shows(page, "Git LFS pointer");
  await page.keyboard.press("ArrowDown");
  await titled(page, "repo/onnx/model.onnx");
  await page.evaluate("history.go(-2)");
  await titled(page, "repo/adapter_model.safetensors");
  expect(await menu.inputValue()).toBe("adapter_model.safetensors");
});

test("a model and its adapter, chosen as files, open on the model", async () => {
  const files = { "adapter_model.safetensors": holding("lora"), "model.safetensors": holding("w") };
  const folder = await folderOf(files);
  const page = await load(Object.keys(files).map((name) => path.join(folder, name)));
  await titled(page, "model.safetensors");
  expect(await leavesOf(page)).toEqual(["w"]);
});

test("a folder without weights says what we read", async () => {
  const page = await loadFolder(await folderOf({ "README.md": "", "config.json": "{}" }));
  await shows(page, "There is no file among these that we read");
});

test.each([
  ["onnx", "plain.onnx", ["x float32[batch, 40]", "y float32[batch, ?]", "z float32"]],
  ["keras", "functional.keras", ["extra float32[?, 2]", "ids int32[?, ?]"]],
])("shows the inputs and outputs of %s's %s", async (library, name, ports) => {
  const page = await load(savedPath(library, name), undefined, PHONE);
  await titled(page, name);
  const shown = await page.locator(".entries[open] li").allTextContents();
  expect(shown.map((text) => text.replace(/\[\.\.\.\]|\[\*\]/, ""))).toEqual(ports);
});

test("a file's name stays text", async () => {
  const page = await load(holding("w"), `${MARKUP}.safetensors`);
  await titled(page, `${MARKUP}.safetensors`);
});

test("a reload says why the sample is back", async () => {
  const page = await load(holding("w"));
  await titled(page, "model.safetensors");
  await page.reload();
  await titled(page, "The sample");
  expect(await page.locator("#notice").innerText()).toMatch(/Choose them again/);
});

test.each([
  ["changed", (file) => writeFileSync(file, "other")],
  ["deleted", rmSync],
])("a file that was %s says so in plain words", async (_, spoil) => {
  const file = path.join(await folderOf({ "m.safetensors": holding("a", "b") }), "m.safetensors");
  const page = await load(file);
  await titled(page, "m.safetensors");
  spoil(file);
  await page.getByTitle("b", { exact: true }).click();
  expect(await page.locator(".callout.error").innerText()).toBe(
    "Error: The file has changed or moved since it was opened. Open it again.",
  );
});
