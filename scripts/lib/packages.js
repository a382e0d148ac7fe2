import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { root, run, say } from "./shell.js";

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * Installs a folder's npm packages, unless each is there at its pinned version.
 * @param {string} [folder]
 */
export function installPackages(folder = root) {
  const { devDependencies } = readJson(path.join(folder, "package.json"));
  const isInstalled = Object.entries(devDependencies).every(([name, version]) => {
    const manifest = path.join(folder, "node_modules", name, "package.json");
    return existsSync(manifest) && readJson(manifest).version === version;
  });
  if (isInstalled) return;
  say("installing npm packages");
  // Without scripts, because `prepare` would start this same build again.
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-dry-run"], { cwd: folder });
}
