// Skips the steps of a build whose inputs have not changed.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { inRoot } from "./shell.js";

/**
 * @param {string} name A file or a folder, by its path from the root.
 * @returns {string[]} Every file in it, in order.
 */
export function filesIn(name) {
  if (!statSync(inRoot(name)).isDirectory()) return [name];
  return readdirSync(inRoot(name))
    .sort()
    .flatMap((child) => filesIn(`${name}/${child}`));
}

/** @param {string[]} inputs Files and folders. */
export function fingerprintOf(inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(inRoot(file)));
  return hash.digest("hex");
}

/**
 * Runs a step unless its product is there and its inputs are as they last were.
 * @param {{ name: string, inputs: string[], product: string }} step
 * @param {() => Promise<void>} make
 */
export async function whenStale({ name, inputs, product }, make) {
  const fingerprint = fingerprintOf(inputs);
  const stamp = inRoot("build", `${name}.stamp`);
  const last = existsSync(stamp) && readFileSync(stamp, "utf8");
  if (last === fingerprint && existsSync(inRoot(product))) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, fingerprint);
}
