// Bundles web/extension into build/extension, and packs that as a .vsix.

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as esbuild from "esbuild";
import { extensionNotices } from "./notices.js";
import { installPackages } from "./packages.js";
import { inRoot, run, say } from "./shell.js";

const source = inRoot("web", "extension");
const folder = inRoot("build", "extension");

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * @param {string[]} names
 * @param {import("esbuild").BuildOptions} options
 */
const bundle = (names, options) =>
  esbuild.build({
    entryPoints: names.map((name) => `${source}/${name}`),
    outbase: source,
    outdir: folder,
    bundle: true,
    minify: true,
    external: ["vscode"],
    target: "es2023",
    ...options,
  });

/** @param {string} product */
export async function packExtension(product) {
  say("packing the VS Code extension");
  rmSync(folder, { recursive: true, force: true });
  await Promise.all([
    bundle(["desktop/main.ts", "desktop/thread.ts"], { platform: "node" }),
    bundle(["browser/main.ts"], { format: "cjs" }),
    bundle(["browser/thread.ts", "viewer/page.ts", "viewer/page.css"], {}),
  ]);
  const { version, license } = readJson(inRoot("package.json"));
  const manifest = { ...readJson(`${source}/manifest.json`), version, license };
  writeFileSync(`${folder}/package.json`, JSON.stringify(manifest, null, 2));
  writeFileSync(`${folder}/NOTICES.txt`, extensionNotices());
  writeFileSync(`${folder}/.vscodeignore`, "");
  copyFileSync(`${source}/README.md`, `${folder}/README.md`);
  copyFileSync(inRoot("LICENSE"), `${folder}/LICENSE`);

  // It has hundreds of packages of its own, which no other build needs.
  const packer = inRoot("scripts", "vsce");
  installPackages(packer);
  const flags = ["--no-dependencies", "--allow-missing-repository", "--out", product];
  run(process.execPath, [`${packer}/node_modules/@vscode/vsce/vsce`, "package", ...flags], {
    cwd: folder,
  });
}
