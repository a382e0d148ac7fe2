// Keeps the latest WASM builds in the user's cache folder. Another clone of the same sources, such as
// the one that npm makes of a git URL, then compiles nothing.

import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import path from "node:path";
import { fingerprintOf } from "./stamps.js";
import { cache } from "./toolchain.js";

const MOST_KEPT = 16;
const builds = path.join(cache, "builds");

function dropOldest() {
  const newestFirst = readdirSync(builds)
    .map((name) => path.join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const folder of newestFirst.slice(MOST_KEPT))
    rmSync(folder, { recursive: true, force: true });
}

/**
 * @param {string[]} inputs All that the products depend on.
 * @param {(folder: string) => Promise<void>} make
 * @returns {Promise<string>} The folder that holds them.
 */
export async function cachedProducts(inputs, make) {
  const fingerprint = fingerprintOf(inputs);
  const folder = path.join(builds, fingerprint);
  if (!existsSync(folder)) {
    mkdirSync(builds, { recursive: true });
    // It gets its name last, so that no other build finds it half made.
    const draft = mkdtempSync(`${folder}-`);
    await make(draft);
    // A source may have been edited meanwhile, or another build may have finished first.
    if (fingerprintOf(inputs) !== fingerprint || existsSync(folder)) return draft;
    renameSync(draft, folder);
  }
  utimesSync(folder, new Date(), new Date());
  dropOldest();
  return folder;
}
