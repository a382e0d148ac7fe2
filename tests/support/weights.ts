// For the tests of the playground's Weights view.

import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { playground } from "./browser";
import { bytesOfBlob } from "./files";
import { saveIn } from "./folders";

export const rowOf = (page, name) =>
  page.getByRole("row", { name: new RegExp(`^${name} `) }).innerText();
export const factOf = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
export const leavesOf = (page) =>
  page.locator(".leaf").evaluateAll((leaves) => leaves.map((leaf) => leaf.title));

export async function choose(page, files, name = "model.safetensors") {
  const given =
    files instanceof Blob
      ? { name, mimeType: "application/octet-stream", buffer: await bytesOfBlob(files) }
      : files;
  await page.getByLabel("Drop a file").setInputFiles(given);
}

/** `load` opens the view on a Blob, or on the files at some paths. */
export function weightsView() {
  const open = playground();
  async function load(files, name, options) {
    const page = await open("#weights", options);
    await choose(page, files, name);
    return page;
  }
  return { open, load };
}

/** Gives a function that writes a new folder of Blobs and texts. */
export function scratchFolders() {
  const root = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
  afterAll(() => rmSync(root, { recursive: true }));
  return async (files) => {
    const folder = path.join(mkdtempSync(path.join(root, "model-")), "repo");
    await saveIn(folder, files);
    return folder;
  };
}
